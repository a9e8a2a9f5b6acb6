"""The `parkbot` command. Each subcommand imports what it needs, so that the others start quickly."""

import json
import logging
import re
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NoReturn, cast

import typer
from typer import Argument, BadParameter, Option

from engine.game import AnyGame
from engine.games import GAMES
from engine.rangers.matches import Contender
from engine.rangers.ranger import LEVELS

if TYPE_CHECKING:
    from bot.settings import Settings

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)

# sysexits' code for bad configuration, which tells a service manager that restarting will not help.
NEEDS_OPERATOR = 78
NO_TOKEN = """\
Parkbot needs a Discord bot token.
  1. Open https://discord.com/developers/applications and choose New Application.
  2. On its Bot page, choose Reset Token and copy the token.
  3. Put DISCORD_TOKEN=the-token in a file named .env (not .env.txt) in this folder, and run this again.
To try the games with no token, run `./run demo`, or `parkbot demo` if it is installed."""

GameName = Annotated[str, Argument(metavar="GAME", help=" or ".join(GAMES))]
Seed = Annotated[int, Option(help="The same seed gives the same games.")]


def _fail(message: object, code: int = NEEDS_OPERATOR) -> NoReturn:
    typer.echo(message, err=True)
    raise typer.Exit(code)


def _settings() -> "Settings":
    from pydantic import ValidationError

    from bot.settings import Settings

    try:
        return Settings()
    except UnicodeError:
        _fail("The file .env is not UTF-8 text. Save it again with the encoding UTF-8.")
    except OSError as error:
        _fail(f"Cannot read .env: {error}")
    except ValidationError as error:
        problem = error.errors()[0]
        _fail(f"{str(problem['loc'][0]).upper()}: {problem['msg'].removeprefix('Value error, ')}")


def _game(name: str, players: int) -> AnyGame:
    game = GAMES.get(name.strip().lower())
    if game is None:
        raise BadParameter(f"the game must be {' or '.join(GAMES)}")
    if players not in game.players:
        raise BadParameter(f"{game.title} is for {game.players[0]} to {game.players[-1]} players")
    return game


def _start_logging() -> None:
    from rich.logging import RichHandler

    if sys.stderr.isatty():
        logging.basicConfig(level=logging.INFO, format="%(message)s", handlers=[RichHandler(show_path=False)])
    else:
        logging.basicConfig(level=logging.INFO, format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    # Its only warnings at start-up are that voice, which we do not use, is not installed.
    logging.getLogger("discord.client").addFilter(lambda record: "voice" not in record.getMessage())


@app.callback(invoke_without_command=True)
def main(context: typer.Context) -> None:
    """Trekking the National Parks and Trails in Discord. With no command, runs the bot."""
    if context.invoked_subcommand:
        return
    settings = _settings()
    if not (token := settings.discord_token.get_secret_value()):
        _fail(NO_TOKEN)
    from bot.hosting import BadToken, CannotConnect, host
    from bot.tables.storage.database import StorageError, UnusableDatabase

    _start_logging()
    try:
        host(token, settings.parkbot_database)
    except (BadToken, UnusableDatabase) as error:
        _fail(error)
    except StorageError:
        _fail(f"Cannot write to {settings.parkbot_database}. Is the disk full or read-only?")
    except CannotConnect as error:
        _fail(error, 1)


@app.command()
def demo(
    port: Annotated[
        int | None, Option(min=1, max=65535, help="The port on 127.0.0.1; any free one by default.")
    ] = None,
    browser: Annotated[bool, Option(help="Open the page in your browser.")] = True,
    seed: Annotated[int | None, Option(help="The same seed gives the same games.")] = None,
) -> None:
    """Play in your browser against a simulated Discord, with no token."""
    try:
        from bot.demo import run_demo
    except ModuleNotFoundError as error:
        _fail(
            f"The demo needs {error.name}. Install Parkbot again with its `demo` extra; the README shows how."
        )
    run_demo(port, browser, seed)


@app.command()
def backup(file: Annotated[Path, Argument(help="The new file to write.")]) -> None:
    """Copy the database to a new file. Safe while the bot is running."""
    from bot.tables.storage.database import UnusableDatabase, back_up

    try:
        back_up(_settings().parkbot_database, file)
    except UnusableDatabase as error:
        _fail(error, 1)
    typer.echo(f"Backed up to {file}")


@app.command()
def render(
    game: GameName,
    out: Annotated[Path, Option(help="The PNG file to write.")] = Path("board.png"),
    players: int = 3,
    seed: Seed = 1,
    turn: Annotated[int, Option(min=0, help="Turns to play first; past the end gives the final board.")] = 20,
) -> None:
    """Draw the board of a game among rangers."""
    from bot.drawing.encoding import encode
    from bot.rendering import board_after

    try:
        out.write_bytes(encode(board_after(_game(game, players), players, seed, turn)))
    except OSError as error:
        _fail(f"Cannot write {out}: {error.strerror}", 1)


@app.command()
def simulate(
    game: GameName,
    seats: Annotated[
        str, Option(help="A level for each seat: random, easy, normal or hard.")
    ] = "hard,normal",
    games: Annotated[int, Option(min=1, max=100_000)] = 100,
    seed: Seed = 1,
    jobs: Annotated[int | None, Option(min=1, max=256, help="Processes; one a core by default.")] = None,
    as_json: Annotated[bool, Option("--json", help="Print the results as JSON.")] = False,
) -> None:
    """Play matches among rangers, rotating their seats."""
    from rich.console import Console
    from rich.progress import track
    from rich.table import Table

    from bot.simulation import play_many, summarise

    levels = re.findall(r"[^\s,;+]+", seats.lower())
    if unknown := set(levels) - {"random", *LEVELS}:
        raise BadParameter(f"{min(unknown)} is not a level; use random, {', '.join(LEVELS)}")
    contenders = cast(list[Contender], levels)
    playing = play_many(_game(game, len(levels)).name, contenders, games, seed, jobs)
    errors = Console(stderr=True)
    # No refresh thread: the worker processes are forked while the bar is up.
    bar = track(playing, "Playing", games, auto_refresh=False, console=errors, disable=not errors.is_terminal)
    report = summarise(contenders, list(bar))
    if as_json:
        typer.echo(json.dumps(report))
        return
    caption = f"{games} games of {report['mean_turns']:.0f} turns on average"
    table = Table("Seat", "Wins", "Win rate (95%)", "Mean score", "CPU a turn (worst)", caption=caption)
    for n, level in enumerate(levels):
        wins, (low, high) = report["wins"][n], report["win_intervals"][n]
        median, worst = (1000 * report[f"{which}_seconds_a_turn"][n] for which in ("median", "worst"))
        table.add_row(
            level,
            f"{wins:g}",
            f"{wins / games:.1%} ({low:.1%} to {high:.1%})",
            f"{report['mean_scores'][n]:.1f}",
            f"{median:.1f} ms ({worst:.0f})",
        )
    Console().print(table)
