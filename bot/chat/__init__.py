"""What the games share in Discord."""
