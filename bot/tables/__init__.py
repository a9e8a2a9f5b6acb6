"""Lobbies, seats, turns, timers, ratings and their storage, with no Discord."""
