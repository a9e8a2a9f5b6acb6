"""A stand-in for Discord's gateway and routes, on 127.0.0.1."""
