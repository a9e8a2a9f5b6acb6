"""The message box: what a line does when it is sent, and what is offered while it is typed."""

import re
from collections.abc import Sequence
from contextlib import suppress

from discord import AppCommandOptionType as OptionType
from msgspec import Struct

from bot.demo import parsing
from bot.demo.model import Channel, Command, Mistake, Option
from bot.demo.parsing import Candidate, Candidates, Given
from bot.demo.world import Person, World

LONGEST_LINE = 2000
LONGEST_TITLE = 100


class Suggestion(Struct):
    label: str
    line: str  # The whole line, once this is picked.
    detail: str = ""


class Advice(Struct):
    help: str = ""
    suggestions: list[Suggestion] = []


async def send(world: World, person: Person, channel: Channel, line: str) -> Channel:
    """Run a command, chat, or open a post in a forum. Returns the channel in which to carry on."""
    line = line.strip()
    limit = LONGEST_TITLE if channel.is_forum else LONGEST_LINE
    if not 0 < len(line) <= limit:
        raise Mistake(f"Write from 1 to {limit:,} characters.")
    if line.startswith("/"):
        if channel.is_forum:
            raise Mistake("Commands work inside a post. Open one, or type a title to start one.")
        command, candidates, given = _read(world, person, channel, line)
        await world.slash(person, channel, command.name, parsing.read_values(command, given, candidates))
    elif channel.is_forum:
        return await world.open_post(person, channel, line)
    else:
        await world.say(person, channel, _with_mentions(world, line))
    return channel


def _with_mentions(world: World, text: str) -> str:
    mentions = {name.lower(): person.mention for name, person in world.people.items()}
    mentions |= {role.name.lower(): role.mention for role in world.roles}
    return re.sub(r"(?<!\w)@(\w+)", lambda found: mentions.get(found[1].lower(), found[0]), text)


def _read(
    world: World, person: Person, channel: Channel, line: str
) -> tuple[Command, Candidates, list[Given]]:
    here = world.backend.commands(channel, person.id)
    in_the_server = world.backend.commands(world.backend.channels(person.id)[0], person.id)
    command, start = parsing.find_command(line, here + in_the_server)
    if command not in here:
        raise Mistake(f"/{command.name} works in the server's channels, and not here.")
    candidates = {option.name: _candidates(world, person, option) for option in command.options}
    return command, candidates, parsing.split_values(line, start, command, candidates)


def _candidates(world: World, person: Person, option: Option) -> list[Candidate]:
    if option.type == OptionType.boolean.value:
        return [Candidate("true", True, ["yes", "on", option.name]), Candidate("false", False, ["no", "off"])]
    entities = world.entities(person, option.type, option.channel_types)
    return [Candidate(choice.name, choice.value, [str(choice.value)]) for choice in option.choices] + [
        Candidate(entity.name or "", entity) for entity in entities
    ]


async def suggest(world: World, person: Person, channel: Channel, line: str) -> Advice:
    """Values for the option at the end of the line, and then the names of those not yet given."""
    if len(line) > LONGEST_LINE:
        return Advice()
    command, candidates, given = _read(world, person, channel, line)
    free = [option for option in command.options if option not in [each.option for each in given]]
    if given and not (line[-1].isspace() and _is_complete(given[-1], candidates)):
        *earlier, (option, typed, start) = given
    elif free:
        earlier, option, typed, start = given, free[0], "", len(line)
    else:
        return Advice(command.description)

    if option.autocomplete:
        values = _readable_values(earlier, candidates)
        choices = await world.autocomplete(person, channel, command.name, option.name, typed, values)
        offers = [(choice.name, str(choice.value)) for choice in choices]
    else:
        offers = [(each.label, each.label) for each in parsing.matching(candidates[option.name], typed)]
    before = f"{line[:start].rstrip()} {option.name}:"
    found = [Suggestion(label, f"{before}{_quoted(text)} ") for label, text in offers]

    head, _, word = line.rpartition(" ")
    found += [
        Suggestion(f"{each.name}:", f"{head.rstrip()} {each.name}:", each.description)
        for each in free
        if each != option and each.name.startswith(word.lower())
    ]
    return Advice(f"{option.name}: {option.description}", found)


def _readable_values(given: Sequence[Given], candidates: Candidates) -> dict[str, object]:
    values = {}
    for option, text, _ in given:
        with suppress(Mistake):
            values[option.name] = parsing.read_value(option, text, candidates[option.name])
    return values


def _is_complete(given: Given, candidates: Candidates) -> bool:
    """Free text may go on after a space."""
    return bool(
        given.text and (candidates[given.option.name] or given.option.type != OptionType.string.value)
    )


def _quoted(text: str) -> str:
    return f'"{text}"' if ":" in text else text
