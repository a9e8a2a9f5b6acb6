"""A whole game as a GIF.

Pillow's own writer holds every frame until the end, so this one writes each as it comes: only the pixels
that changed, at half size.
"""

from collections.abc import Iterable
from math import ceil

from PIL import GifImagePlugin, Image, ImageChops

LIMIT = 10 * 2**20  # What Discord lets a bot upload.
MOST_FRAMES = 200
SHOW_MS, HOLD_MS = 45_000, 5_000
QUICKEST_MS, SLOWEST_MS = 200, 700
UNCHANGED = 255  # The transparent index, so the frames use the other 255.
KEEP_PREVIOUS = 1
_WHERE_ZERO = [255 if value == 0 else 0 for value in range(256)]


def _swatch(first: Image.Image) -> Image.Image:
    """The film's colours: the first picture's palette, or the best for it if it has none."""
    if first.mode != "P":
        first = first.convert("RGB").quantize(UNCHANGED)
    swatch = Image.new("P", (1, 1))
    swatch.putpalette((first.getpalette() or [])[: UNCHANGED * 3])
    return swatch


def _header(swatch: Image.Image, size: tuple[int, int]) -> bytes:
    """The start of a looping GIF. Its palette is padded to 256 colours, so that it includes UNCHANGED."""
    screen = Image.new("P", size)
    screen.putpalette(bytes(swatch.getpalette() or ()).ljust(256 * 3, b"\0"))
    blocks, _ = GifImagePlugin.getheader(screen, info={"loop": 0})
    return b"".join(blocks)


def _shrunk(frame: Image.Image, swatch: Image.Image) -> Image.Image:
    """The frame at half size, as indices into the swatch in an image of mode L."""
    small = frame.convert("RGB").reduce(2).quantize(palette=swatch, dither=Image.Dither.NONE)
    return Image.frombytes("L", small.size, small.tobytes())


def _update(shown: Image.Image | None, frame: Image.Image, duration: int) -> bytes:
    """A GIF frame that turns what is shown into `frame`, with the pixels that stay left transparent."""
    patch, corner = frame, (0, 0)
    if shown:
        changes = ImageChops.difference(shown, frame)
        box = changes.getbbox() or (0, 0, 1, 1)
        patch, corner = frame.crop(box), box[:2]
        patch.paste(UNCHANGED, mask=changes.crop(box).point(_WHERE_ZERO, "1"))
    blocks = GifImagePlugin.getdata(
        patch, corner, duration=duration, transparency=UNCHANGED, disposal=KEEP_PREVIOUS
    )
    data = b"".join(blocks)
    blocks.clear()  # Pillow would otherwise keep them until the next full garbage collection.
    return data


def animate(frames: Iterable[Image.Image], count: int) -> bytes:
    """Animate `count` pictures of one size, in the first one's colours. Some are skipped if too many."""
    stride = ceil(count / MOST_FRAMES)
    duration = max(QUICKEST_MS, min(SLOWEST_MS, SHOW_MS * stride // max(count, 1)))
    file, shown = bytearray(), None
    for index, picture in enumerate(frames):
        if index == 0:
            swatch = _swatch(picture)
            width, height = ceil(picture.width / 2), ceil(picture.height / 2)
            file += _header(swatch, (width, height))
            # LZW spends at most 12 bits a pixel, so this leaves room for any two frames.
            budget = LIMIT - 4 * width * height
        last = index == count - 1
        # The first frame is a whole picture, and weighs as much as several updates.
        on_budget = len(file) < budget * (index + 5) / (count + 5)
        if last or (index % stride == 0 and on_budget):
            frame = _shrunk(picture, swatch)
            file += _update(shown, frame, HOLD_MS if last else duration)
            shown = frame
        if last:
            return bytes(file + b";")
    raise ValueError(f"expected {count} frames")
