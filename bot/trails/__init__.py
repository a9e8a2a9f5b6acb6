"""Trails in Discord."""
