"""What a picture must keep legible, and where, so that tests can find anything clipped or covered."""

from collections.abc import Iterator
from typing import NamedTuple

Point = tuple[int, int]
Box = tuple[int, int, int, int]  # Left, top, right and bottom.


class Mark(NamedTuple):
    name: str
    box: Box
    size: int  # Of its lettering, or 0 for a sprite.

    @property
    def is_text(self) -> bool:
        return self.size > 0


class Marks:
    """A canvas's marks, in the order drawn. Those of its tiles are moved into place only when read."""

    def __init__(self) -> None:
        self._entries: list[Mark | tuple[Marks, Point]] = []

    def add(self, name: str, box: Box, size: int = 0) -> None:
        self._entries.append(Mark(name, box, size))

    def include(self, others: "Marks", at: Point) -> None:
        """Take in the marks of a finished tile, which has its top left corner `at`."""
        self._entries.append((others, at))

    def __iter__(self) -> Iterator[Mark]:
        for entry in self._entries:
            if isinstance(entry, Mark):
                yield entry
                continue
            others, (x, y) = entry
            for name, (left, top, right, bottom), size in others:
                yield Mark(name, (left + x, top + y, right + x, bottom + y), size)
