"""The real bot under load: many open tables, and whole turns played at a steady rate by clicking.

Run as `python -m tools.load`. It needs the `bench` extra, and talks to 127.0.0.1 alone.
"""

import asyncio
import gc
import json
import tempfile
from collections.abc import Iterator
from pathlib import Path
from random import Random
from time import perf_counter, process_time
from typing import Annotated, Any

import psutil
import typer

from engine.game import AnyGame
from engine.games import GAMES
from harness.process.people import labelled, take_turn
from harness.process.running import Process
from harness.process.saved import add_game, store_at
from harness.standin.server import StandIn

TABLES_A_SERVER = 50
DEADLINE = 3  # Seconds in which Discord wants an acknowledgement.
DRAINING = 30  # Seconds for the last turns to end.
MEGABYTE = 1e6


def _positions(game: AnyGame, random: Random) -> Iterator[tuple[int, Any]]:
    """Players and a state, for every turn of one random game after another."""
    while True:
        players = random.choice(game.players)
        state = game.new(players, str(random.random()), ())
        while (seat := game.to_move(state)) is not None:
            yield players, state
            while game.to_move(state) == seat:
                game.apply(state, random.choice(game.legal_actions(state)))


async def _fill(standin: StandIn, database: Path, tables: int, random: Random) -> list[int]:
    positions = [(name, _positions(game, random)) for name, game in GAMES.items()]
    channels = [standin.add_channel(number // TABLES_A_SERVER) for number in range(tables)]
    async with store_at(database) as store:
        for number, channel in enumerate(channels):
            name, states = positions[number % len(positions)]
            players, state = next(states)
            users = [channel * 10 + seat for seat in range(players)]
            await add_game(standin, store, channel, name, users, state=state)
    return channels


async def _play(standin: StandIn, idle: list[int], random: Random) -> float | None:
    """One turn at a table where nobody is playing. Gives the time at which its post arrived."""
    if not idle:
        return None
    channel = idle.pop(random.randrange(len(idle)))
    posts = standin.posts[channel]
    seen = len(posts)
    await take_turn(standin, posts[-1], random.choice)
    while len(posts) == seen:
        await standin.next_request()
    if labelled(posts[-1], "Play"):  # Otherwise the game is over.
        idle.append(channel)
    return perf_counter()


def _percentile(values: list[float], percent: int) -> float | None:
    return round(1000 * sorted(values)[len(values) * percent // 100], 1) if values else None


async def _drive(
    standin: StandIn, bot: Process, idle: list[int], rate: float, seconds: int
) -> dict[str, Any]:
    random, process = Random(2), psutil.Process(bot.pid)
    memory = [process.memory_info().rss]
    began, bot_cpu, own_cpu = perf_counter(), sum(process.cpu_times()[:2]), process_time()
    turns = []
    for number in range(1, round(rate * seconds) + 1):
        # Turns start on time however the bot is faring, as they would among strangers.
        turns.append(asyncio.create_task(_play(standin, idle, random)))
        await asyncio.sleep(began + number / rate - perf_counter())
        if number / rate >= len(memory):
            memory.append(process.memory_info().rss)
    done, late = await asyncio.wait(turns, timeout=DRAINING)
    for turn in late:
        turn.cancel()
    ends = [end for turn in done if (end := turn.result())]
    clicks = standin.interactions.values()
    waits = [click.acknowledged_after for click in clicks if click.acknowledged_after is not None]
    answered = [click for click in clicks if click.answer.done() and not click.answer.cancelled()]
    return {
        "turns_wanted": len(turns),
        "turns": len(ends),
        "turns_a_second": round(len(ends) / max(seconds, max(ends, default=began) - began), 2),
        "interactions": len(clicks),
        "interactions_lost": len(clicks) - sum(click.acknowledged_after <= DEADLINE for click in answered),
        "acknowledgement_p50_ms": _percentile(waits, 50),
        "acknowledgement_p99_ms": _percentile(waits, 99),
        "bot_cpu_seconds": round(sum(process.cpu_times()[:2]) - bot_cpu, 2),
        "driver_cpu_seconds": round(process_time() - own_cpu, 2),
        "rss_mb_peak": round(max(*memory, process.memory_info().rss) / MEGABYTE),
        "rss_mb_each_second": [round(size / MEGABYTE) for size in memory],
    }


async def run(folder: Path, tables: int, rate: float, seconds: int) -> dict[str, Any]:
    async with StandIn() as standin:
        channels = await _fill(standin, folder / "parkbot.db", tables, Random(1))
        gc.freeze()  # Or the driver's pauses to collect would count against the bot.
        launched, bot = perf_counter(), Process(standin, folder)
        try:
            await bot.ready()
            ready = round(perf_counter() - launched, 2)
            figures = await _drive(standin, bot, channels, rate, seconds)
        finally:
            gc.unfreeze()
            await bot.clear_away()
    return {"tables": tables, "ready_seconds": ready, **figures, "errors_logged": bot.output.count(" ERROR ")}


def measure(tables: int = 10_000, rate: float = 20, seconds: int = 60) -> dict[str, Any]:
    """An interaction is lost if it is acknowledged late or never answered. Memory is the bot's own."""
    with tempfile.TemporaryDirectory() as folder:
        return asyncio.run(run(Path(folder), tables, rate, seconds))


def main(
    tables: Annotated[int, typer.Option(min=1, max=100_000)] = 10_000,
    rate: Annotated[int, typer.Option(min=1, max=100, help="Turns a second.")] = 20,
    seconds: Annotated[int, typer.Option(min=1, max=600)] = 60,
) -> None:
    """Play turns against the real bot at a steady rate, and print how it coped as JSON."""
    print(json.dumps(measure(tables, rate, seconds)))


if __name__ == "__main__":
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
    app.command()(main)
    app()
