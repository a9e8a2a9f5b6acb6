"""Slash commands and component ids, each taken to its handler."""
