"""The games' data files and artwork."""

from importlib.resources import files


def read(path: str) -> bytes:
    return files(__name__).joinpath(path).read_bytes()
