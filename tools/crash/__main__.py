import asyncio
import tempfile
from pathlib import Path
from typing import Annotated

import typer

from tools.crash.survive import survive


def main(kills: Annotated[int, typer.Option(min=1, max=10_000)] = 200, seed: int = 1) -> None:
    """Kill the bot at random moments in running games, and check each recovery."""
    with tempfile.TemporaryDirectory() as folder:
        counts = asyncio.run(survive(Path(folder), kills, seed))
    for name, count in sorted(counts.items()):
        print(f"{count:7,} {name}")
    print("No announced move or plan was lost, none applied twice, and every post and ping arrived once.")


app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
app.command()(main)
app()
