"""The parts of Discord that the demo shows, under Discord's own field names. Ids are text, as in its API."""

from discord import ChannelType
from msgspec import Struct

Value = str | int | float


class Mistake(Exception):
    """Something that a person asked for cannot be done. Its text tells them why."""


class Channel(Struct):
    id: str
    type: int
    name: str
    topic: str
    parent: str | None

    @property
    def is_dm(self) -> bool:
        return self.type == ChannelType.private.value

    @property
    def is_forum(self) -> bool:
        return self.type == ChannelType.forum.value


class Emoji(Struct):
    name: str


class MenuOption(Struct):
    label: str
    value: str
    description: str | None = None
    emoji: Emoji | None = None
    default: bool = False


class Default(Struct):
    id: str | int


class Control(Struct, omit_defaults=True):
    """A button or a menu."""

    type: int
    custom_id: str | None = None
    disabled: bool = False
    label: str | None = None
    emoji: Emoji | None = None
    style: int | None = None
    url: str | None = None
    placeholder: str | None = None
    options: list[MenuOption] = []
    min_values: int = 1
    max_values: int = 1
    channel_types: list[int] = []
    default_values: list[Default] = []


class Row(Struct):
    components: list[Control]


class Attachment(Struct):
    id: str
    filename: str
    content_type: str
    url: str
    description: str | None = None


class Message(Struct):
    id: str
    author: str
    sent_at: str
    content: str
    flags: int
    command: str | None  # What it answers, such as "Ann used /parks help".
    attachments: list[Attachment]
    rows: list[Row]

    @property
    def controls(self) -> list[Control]:
        return [control for row in self.rows for control in row.components]


class Choice(Struct):
    name: str
    value: Value


class Option(Struct):
    name: str
    type: int
    description: str
    required: bool = False
    autocomplete: bool = False
    choices: list[Choice] = []
    channel_types: list[int] = []


class Command(Struct):
    name: str  # In full, such as "parks help".
    description: str
    options: list[Option] = []
