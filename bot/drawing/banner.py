"""A strip of words above a finished picture."""

from PIL import Image

from bot.drawing import theme
from bot.drawing.text import emboss


def with_banner(picture: Image.Image, words: str) -> Image.Image:
    """The picture under a gold strip, whose lettering can be read at 360 px wide."""
    height = picture.width // 16
    strip = Image.new("RGBA", (picture.width, height), theme.GOLD)
    emboss(strip, words, (picture.width // 2, height // 2), height * 2 // 3, theme.INK)
    strip = strip.convert("RGB")
    if picture.mode == "P":
        strip = strip.quantize(palette=picture, dither=Image.Dither.NONE)
    whole = picture.crop((0, -height, *picture.size))
    whole.paste(strip, (0, 0))
    return whole
