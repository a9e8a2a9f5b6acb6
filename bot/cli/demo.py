"""`demo`: the games in a browser."""

from typing import Annotated

from typer import Option

from bot.cli.exits import NEEDS_OPERATOR, fail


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
        fail(
            f"The demo needs {error.name}. Install Parkbot with its `demo` extra; the README shows how.",
            NEEDS_OPERATOR,
        )
    run_demo(port, browser, seed)
