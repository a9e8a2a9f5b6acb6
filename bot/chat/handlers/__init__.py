"""What each command and click does, one module a feature."""
