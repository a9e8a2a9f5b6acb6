"""Kills the real bot at random moments in running games, and checks that nothing is lost or doubled.

Run as `python -m tools.crash --kills 200`. It needs the `test` extra, and talks to 127.0.0.1 alone.
"""

import asyncio
import signal
import tempfile
from collections import Counter
from collections.abc import Callable
from functools import partial
from itertools import pairwise
from pathlib import Path
from random import Random
from typing import Annotated, Any

import msgspec
import typer

from bot.chat.support import text
from bot.chat.support.presenter import presenter_for
from bot.tables.moves import MoveRecord, decoder, read_state
from bot.tables.table import Table
from harness.process.people import Control, boards, labelled, moves, pinged, send_click, send_command
from harness.process.running import PATIENCE, Process, until
from harness.process.saved import all_posted, query, read_game
from harness.standin.routes.interactions import Interaction
from harness.standin.server import StandIn

# The game, people, rangers and their level at each table. A finished game is followed by another.
TABLES = (
    ("trek", 2, 0, "normal"),
    ("trails", 2, 0, "normal"),
    ("trek", 1, 2, "normal"),
    ("trails", 2, 1, "easy"),
    ("trails", 1, 1, "hard"),
)
MOST_REQUESTS = 50  # That the bot makes between connecting and its death.


class Trial:
    """The bot's lives, one after another."""

    def __init__(self, standin: StandIn, folder: Path, random: Random) -> None:
        self.standin, self.folder, self.random = standin, folder, random
        self.database = folder / "parkbot.db"
        self.bot = Process(standin, folder)
        self.counts: Counter[str] = Counter()
        self.games: list[Game] = []
        self.winding_down = False

    async def ask(self, send: Callable[[], Interaction]) -> dict[str, Any]:
        """Do as people do when the bot dies on them: the very same again, once it is back."""
        while True:
            await until(lambda: self.bot.connected and not self.bot.silent.is_set(), "the bot to connect")
            death = asyncio.create_task(self.bot.silent.wait())
            answer = send().answer
            done, _ = await asyncio.wait((answer, death), timeout=PATIENCE, return_when="FIRST_COMPLETED")
            death.cancel()
            assert done, "A running bot left an interaction unanswered"
            if answer.done():
                return answer.result()
            self.counts["interactions cut off and sent again"] += 1

    async def kill_and_restart(self) -> None:
        if self.counts["kills"] % 10 == 9:  # While it starts, and recovers the database.
            await asyncio.wait_for(self.standin.next_request(), PATIENCE)
        else:
            # Counting requests, not seconds, spreads the kills over the same work on any machine.
            await until(lambda: self.bot.connected, "the bot to connect")
            for _ in range(self.random.randint(1, MOST_REQUESTS)):
                await asyncio.wait_for(self.standin.next_request(), PATIENCE)
        await asyncio.sleep(self.random.uniform(0, 0.05))
        await self.end_life(signal.SIGKILL, -signal.SIGKILL)
        self.counts["kills"] += 1
        self.bot = Process(self.standin, self.folder)

    async def end_life(self, number: int, expected: int) -> None:
        assert await self.bot.stop(number) == expected, self.bot.output
        assert " ERROR " not in self.bot.output, self.bot.output
        for game in self.games:
            game.check_nothing_lost()

    async def keep_playing(self, *setup: Any) -> None:
        while not self.winding_down:
            await Game(self, *setup).play()


class Game:
    """The people at one table, and their own record of what they did and were told."""

    def __init__(self, trial: Trial, game: str, people: int, rangers: int, level: str) -> None:
        self.trial, self.standin, self.counts = trial, trial.standin, trial.counts
        self.name, self.options = game, {"rangers": rangers, "level": level}
        self.channel = self.standin.add_channel(len(trial.games) % 2)
        self.users = [self.channel * 10 + n for n in range(people)]
        self.announced: list[MoveRecord] = []  # Everyone's moves, as of the last post or panel.
        self.boards_owed = self.undo_notes_owed = 0
        trial.games.append(self)

    def saved(self) -> tuple[Table, list[MoveRecord]]:
        return read_game(self.trial.database, self.channel)

    async def type(self, user: int, name: str, **options: Any) -> None:
        words = f"{self.name} {name}"
        await self.trial.ask(partial(send_command, self.standin, user, self.channel, words, **options))

    async def press(self, user: int, control: Control) -> dict[str, Any]:
        return await self.trial.ask(partial(send_click, self.standin, user, control))

    async def begin(self) -> None:
        await self.type(self.users[0], "start", **self.options)
        for user in self.users[1:]:
            await self.type(user, "join")
        lobby = (await until(lambda: self.standin.posts[self.channel], "the lobby"))[0]
        begin = labelled(lobby, "Begin")
        while self.saved()[0].status == "lobby":  # Begin has no private answer to wait for.
            await until(lambda: self.trial.bot.connected, "the bot to connect")
            dead = self.trial.bot.silent.is_set
            send_click(self.standin, self.users[0], begin)
            await until(lambda dead=dead: dead() or self.saved()[0].status != "lobby", "the game to begin")
            await asyncio.sleep(0.02)
        self.boards_owed = 1

    async def play(self) -> None:
        await self.begin()
        random, undo = self.trial.random, None
        while (post := await self.next_board()) and not self.trial.winding_down:
            if undo and random.random() < 0.3:
                self.undo_notes_owed += 1
                await self.move(*undo)
                undo = None
                continue
            (user,), turn = pinged(post), self.boards_owed
            panel = await self.press(user, labelled(post, "Play"))
            while self.boards_owed == turn:
                back = labelled(panel, "Undo")
                chosen = back if back and random.random() < 0.15 else random.choice(moves(panel))
                panel = await self.move(user, chosen)
            undo = (user, back) if (back := labelled(panel, "Undo")) else None

    async def move(self, user: int, control: Control) -> dict[str, Any]:
        turn, undoing = self.saved()[0].turn, control.label == "Undo"
        if undoing:
            self.announced.pop()
        panel = await self.press(user, control)
        table = self.note_announcement(*[] if undoing else [control.action.encode()])
        self.counts["undos" if undoing else "moves pressed"] += 1
        self.boards_owed += table.turn != turn or not table.running
        return panel

    async def next_board(self) -> dict[str, Any] | None:
        """The post that is owed, which must come unprompted. None once it is the score sheet."""
        await until(lambda: len(boards(self.standin, self.channel)) >= self.boards_owed, "an owed post")
        self.check_posts()
        post, table = boards(self.standin, self.channel)[-1], self.note_announcement()
        if table.to_move is None:
            assert labelled(post, "Rematch"), "A finished game has no score sheet"
            self.counts[f"games of {self.name} finished"] += 1
            return None
        assert pinged(post) == [table.seats[table.to_move].user], "A post pinged the wrong person"
        summary = presenter_for(self.name).summary(table.rules.board(table.state()), text.names(table))
        assert summary in post["content"], "A post shows a position that is not the saved one"
        return post

    def note_announcement(self, *pressed: bytes) -> Table:
        """People's moves since the last are the one pressed, and those that the panel then makes for them."""
        self.check_nothing_lost()
        table, log = self.saved()
        made: list[bytes] = []
        for before, move in pairwise(log[max(0, len(self.announced) - 1) :]):
            seat = move.turn % len(table.seats)
            if table.seats[seat].ranger:
                self.counts["moves by rangers"] += 1
                continue
            view = table.rules.view(read_state(table.rules, before.snapshot), seat)
            if not made or move.action != msgspec.json.encode(presenter_for(self.name).obvious(view)):
                made.append(move.action)
        assert made == list(pressed), f"{pressed} was pressed, but {made} was saved"
        self.announced = log
        return table

    def check_nothing_lost(self) -> None:
        if self.announced:
            assert self.saved()[1][: len(self.announced)] == self.announced, "An announced move was lost"

    def check_posts(self) -> None:
        assert len(boards(self.standin, self.channel)) == self.boards_owed, "A board was posted twice"
        notes = sum(post["content"].startswith("↩️") for post in self.standin.posts[self.channel])
        assert notes == self.undo_notes_owed, "Word of an undo was lost or repeated"

    def check_replay(self) -> None:
        """Every saved state follows from the one before by its move, applied once."""
        table, (setup, *log) = self.saved()
        rules, state = table.rules, read_state(table.rules, setup.snapshot)
        for move in log:
            events = rules.apply(state, decoder(rules.action_type).decode(move.action))
            assert msgspec.json.encode(events) == move.events, "A move's events do not follow from it"
            assert state == read_state(rules, move.snapshot), "A saved state does not follow from its move"
        self.counts["boards owed, and posted once"] += self.boards_owed


async def survive(folder: Path, kills: int, seed: int) -> Counter[str]:
    """Counts of what happened. Raises at the first loss or repeat."""
    async with StandIn(deadline=PATIENCE) as standin:
        trial = Trial(standin, folder, Random(seed))
        for server in range(2):
            standin.add_channel(server)
        try:
            async with asyncio.TaskGroup() as group:
                for setup in TABLES:
                    group.create_task(trial.keep_playing(*setup))
                await until(lambda: trial.counts["moves pressed"], "play to begin")
                for done in range(1, kills + 1):
                    await trial.kill_and_restart()
                    if done % 20 == 0:
                        typer.echo(f"{done} of {kills} kills", err=True)
                trial.winding_down = True
            await all_posted(trial.database)
            await trial.bot.ready()
            await trial.end_life(signal.SIGTERM, 0)
        except BaseException as error:
            error.add_note(f"After {trial.counts['kills']} kills. The bot's output:\n{trial.bot.output}")
            raise
        finally:
            await trial.bot.clear_away()
    assert query(trial.database, "PRAGMA integrity_check") == [("ok",)]
    for game in trial.games:
        game.check_posts()
        game.check_replay()
    trial.counts["posts sent again, and dropped by their nonce"] = standin.deduplicated
    return trial.counts


def main(kills: Annotated[int, typer.Option(min=1, max=10_000)] = 200, seed: int = 1) -> None:
    """Kill the bot at random moments in running games, and check each recovery."""
    with tempfile.TemporaryDirectory() as folder:
        counts = asyncio.run(survive(Path(folder), kills, seed))
    for name, count in sorted(counts.items()):
        print(f"{count:7,} {name}")
    print("No announced move was lost, none applied twice, and every owed post and ping arrived once.")


if __name__ == "__main__":
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
    app.command()(main)
    app()
