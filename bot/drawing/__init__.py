"""What the games' pictures share."""
