"""The limits that Discord documents for messages, threads and commands. Each check raises `Malformed`."""

import re

from harness.standin.refusals import TOO_LARGE, Malformed, Refusal

ROW, BUTTON, TEXT_MENU, USER_MENU, ROLE_MENU, CHANNEL_MENU = 1, 2, 3, 5, 6, 8
LINK_STYLE = 5
LARGEST_FILE = 10 << 20
ARCHIVE_MINUTES = (60, 1440, 4320, 10080)


def _require(holds, field, reason):
    if not holds:
        raise Malformed(field, reason)


def _length(holder, key, least, most, path=""):
    """Text is counted in UTF-16 units, the stricter of the two ways that Discord might mean."""
    value = holder.get(key) or ""
    length = len(value.encode("utf-16-le")) // 2 if isinstance(value, str) else len(value)
    _require(least <= length <= most, f"{path}{key}", f"Must be between {least} and {most} in length.")


def _distinct(values, field):
    values = list(values)
    _require(len(set(values)) == len(values), field, "Values must be unique.")


def check_message(body, files):
    for key, most in (("content", 2000), ("nonce", 25), ("components", 5), ("attachments", 10)):
        _length(body, key, 0, most)
    rows = body.get("components") or []
    for number, row in enumerate(rows):
        _check_row(row, f"components.{number}.")
    items = [item for row in rows for item in row["components"]]
    _distinct((item["custom_id"] for item in items if "custom_id" in item), "components")
    for number, attachment in enumerate(body.get("attachments") or []):
        _length(attachment, "description", 0, 1024, f"attachments.{number}.")
    if any(len(data) > LARGEST_FILE for data in files.values()):
        raise Refusal(*TOO_LARGE)
    allowed = body.get("allowed_mentions") or {}
    for kind in ("users", "roles"):
        _length(allowed, kind, 0, 100, "allowed_mentions.")
        both = allowed.get(kind) and kind in allowed.get("parse", ())
        _require(not both, f"allowed_mentions.{kind}", "Cannot be both parsed and listed.")


def _check_row(row, path):
    _require(row["type"] == ROW, f"{path}type", "Must be an action row.")
    only_buttons = all(item["type"] == BUTTON for item in row["components"])
    _length(row, "components", 1, 5 if only_buttons else 1, path)
    for number, item in enumerate(row["components"]):
        (_check_button if only_buttons else _check_menu)(item, f"{path}components.{number}.")


def _check_button(button, path):
    _length(button, "label", 0 if button.get("emoji") else 1, 80, path)
    _check_emoji(button, path)
    if button["style"] == LINK_STYLE:
        _length(button, "url", 1, 512, path)
        _length(button, "custom_id", 0, 0, path)
    else:
        _length(button, "custom_id", 1, 100, path)


def _check_emoji(item, path):
    """Catches words and lone letters or digits, though not every symbol that is no emoji."""
    if (emoji := item.get("emoji")) and not emoji.get("id"):
        plain = emoji["name"].isascii() or re.search(r"[A-Za-z\s]", emoji["name"])
        _require(not plain, f"{path}emoji.name", "Invalid emoji")


def _check_menu(menu, path):
    _length(menu, "custom_id", 1, 100, path)
    _length(menu, "placeholder", 0, 150, path)
    least, most = menu.get("min_values", 1), menu.get("max_values", 1)
    _require(0 <= least <= most and 1 <= most <= 25, f"{path}max_values", "Must be from min_values to 25.")
    if menu["type"] != TEXT_MENU:
        _length(menu, "default_values", 0, most, path)
        return
    _length(menu, "options", most, 25, path)
    _distinct((option["value"] for option in menu["options"]), f"{path}options")
    chosen = sum(bool(option.get("default")) for option in menu["options"])
    _require(chosen <= most, f"{path}options", "More are selected than max_values allows.")
    for number, option in enumerate(menu["options"]):
        for key, shortest in (("label", 1), ("value", 1), ("description", 0)):
            _length(option, key, shortest, 100, f"{path}options.{number}.")
        _check_emoji(option, f"{path}options.{number}.")


def check_thread(body):
    if "name" in body:
        _length(body, "name", 1, 100)
    minutes = body.get("auto_archive_duration")
    _require(minutes in (None, *ARCHIVE_MINUTES), "auto_archive_duration", f"Must be in {ARCHIVE_MINUTES}.")


def check_choices(holder, path=""):
    _length(holder, "choices", 0, 25, path)
    for number, choice in enumerate(holder.get("choices") or []):
        _length(choice, "name", 1, 100, f"{path}choices.{number}.")
        if isinstance(choice["value"], str):
            _length(choice, "value", 0, 100, f"{path}choices.{number}.")


def check_commands(commands):
    _distinct((command["name"] for command in commands), "name")
    for number, command in enumerate(commands):
        _check_command(command, f"{number}.")
        _require(_characters(command) <= 8000, str(number), "Command exceeds maximum size (8000)")


def _check_command(command, path):
    """A command, or one of its subcommands or options."""
    name = command["name"]
    _require(re.fullmatch(r"[-\w]{1,32}", name) and name == name.lower(), f"{path}name", "Invalid name.")
    _length(command, "description", 1, 100, path)
    _length(command, "options", 0, 25, path)
    check_choices(command, path)
    both = command.get("choices") and command.get("autocomplete")
    _require(not both, f"{path}autocomplete", "Cannot be set together with choices.")
    options = command.get("options") or []
    _distinct((option["name"] for option in options), f"{path}options")
    required = [bool(option.get("required")) for option in options]
    _require(required == sorted(required, reverse=True), f"{path}options", "Required options come first.")
    for number, option in enumerate(options):
        _check_command(option, f"{path}options.{number}.")


def _characters(part):
    own = sum(len(str(part.get(key, ""))) for key in ("name", "description", "value"))
    return own + sum(map(_characters, [*(part.get("options") or []), *(part.get("choices") or [])]))
