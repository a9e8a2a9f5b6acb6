"""Every use of simcord's private names, for the demo and the tests. simcord is pinned exactly."""

from collections.abc import Awaitable, Callable
from typing import Any

import simcord


def settle_quickly(env: simcord.Env) -> None:
    """simcord looks every 50 ms to see whether the bot is done; look every 2."""
    settle = env._settle_internal

    async def settle_sooner(**options: Any) -> None:
        await settle(**options | {"idle": 0.002})

    env._settle_internal = settle_sooner  # type: ignore[method-assign]


async def at_once(env: simcord.Env, *interactions: Callable[[], Awaitable[Any]]) -> list[Any]:
    """Deliver several interactions before the bot has run for any of them."""
    settle = env._settle_internal

    async def carry_on(**options: Any) -> None:
        pass

    env._settle_internal = carry_on  # type: ignore[method-assign]
    try:
        results = [await interact() for interact in interactions]
    finally:
        env._settle_internal = settle  # type: ignore[method-assign]
    await env.settle()
    return results
