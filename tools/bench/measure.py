"""Clocks, percentiles and tables."""

import statistics
import time
from collections.abc import Callable, Iterable, Sequence
from typing import Any


def cpu_ms(work: Callable[..., Any], *arguments: Any) -> float:
    started = time.process_time()
    work(*arguments)
    return 1000 * (time.process_time() - started)


def p99(samples: Sequence[float]) -> float:
    return statistics.quantiles(samples, n=100, method="inclusive")[-1]


def report(title: str, heads: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print a Markdown table."""
    cells = [heads, *([f"{v:,.2f}" if isinstance(v, float) else str(v) for v in row] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    print(f"\n## {title}\n")
    for row in (cells[0], ["-" * width for width in widths], *cells[1:]):
        print(
            "|",
            " | ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)),
            "|",
            flush=True,
        )
