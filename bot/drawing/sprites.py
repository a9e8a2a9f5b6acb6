"""SVG to RGBA pixels. Cached images are shared: never draw on one."""

import re
from functools import lru_cache
from io import BytesIO

import resvg_py
from PIL import Image

import assets
from bot.drawing import theme


@lru_cache(maxsize=64)
def source(path: str) -> str:
    return assets.read(path).decode()


def colours_in(*paths: str) -> list[str]:
    """Every `#rrggbb` in these assets, for a palette."""
    return [colour for path in paths for colour in re.findall(r"#[0-9a-fA-F]{6}\b", source(path))]


def render(markup: str, width: int, height: int) -> Image.Image:
    """Draw SVG elements, measured in pixels. Not cached: for large layers that a canvas keeps."""
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}">{markup}</svg>'
    return Image.open(BytesIO(resvg_py.svg_to_bytes(svg, skip_system_fonts=True))).convert("RGBA")


@lru_cache(maxsize=256)
def shape(markup: str, width: int, height: int) -> Image.Image:
    """`render`, cached: for small shapes."""
    return render(markup, width, height)


def artwork(name: str, width: int, height: int, colour: str = theme.INK) -> Image.Image:
    """Draw an asset, `art/hat.svg`, or one `<symbol>` of it, `art/icons.svg#hat`. Not cached.

    It is scaled by its `viewBox`, and `currentColor` in it stands for `colour`.
    """
    path, _, symbol = name.partition("#")
    body = source(path)
    if symbol:
        body = f'<defs>{body}</defs><use href="#{symbol}" width="{width}" height="{height}"/>'
    return render(f'<g color="{colour}">{body}</g>', width, height)


@lru_cache(maxsize=384)
def sprite(name: str, width: int, height: int | None = None, colour: str = theme.INK) -> Image.Image:
    """`artwork`, cached, and square unless told: for small things."""
    return artwork(name, width, height or width, colour)
