"""Kills the real bot at random moments, and checks that nothing is lost or doubled.

Games, plans, a league, backups and erasures are all under way meanwhile.
Run as `python -m tools.crash --kills 200`. It needs the `test` extra, and talks to 127.0.0.1 alone.
"""
