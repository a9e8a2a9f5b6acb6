"""`backup` and `restore`."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument

from bot.cli.exits import fail, settings_or_fail


def backup(file: Annotated[Path, Argument(help="The new file to write.")]) -> None:
    """Copy the database to a new file. Safe while the bot is running."""
    from bot.tables.storage.database import UnusableDatabase, back_up

    try:
        back_up(settings_or_fail().database, file)
    except UnusableDatabase as error:
        fail(error)
    typer.echo(f"Backed up to {file}")
