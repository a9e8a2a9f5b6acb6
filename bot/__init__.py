"""Parkbot in Discord."""
