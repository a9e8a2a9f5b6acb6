"""The real bot in a simulated Discord, in the browser."""

from bot.demo.running import run_demo

__all__ = ["run_demo"]
