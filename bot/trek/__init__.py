"""Trekking the National Parks in Discord."""
