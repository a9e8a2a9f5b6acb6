"""The routes of Discord's that we use. Each takes a `Call` and the parts of its path, and gives JSON."""

from typing import NamedTuple

ROUTES = []


class Call(NamedTuple):
    body: dict
    files: dict[str, bytes]
    query: dict[str, str]


def route(method, path):
    """Serve this path, written as in Discord's OpenAPI file. Tests know the route by its function's name."""

    def register(handle):
        ROUTES.append((method, path, handle))
        return handle

    return register
