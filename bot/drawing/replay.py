"""A whole game as a GIF.

Pillow's own writer holds every frame until the end, so this one writes each as it comes: only the pixels
that changed, at half size.
"""

from collections.abc import Iterable

from PIL import GifImagePlugin, Image, ImageChops

LIMIT = 10 * 2**20  # What Discord lets a bot upload.
MOST_FRAMES = 200
SHOW_MS, HOLD_MS = 45_000, 5_000
QUICKEST_MS, SLOWEST_MS = 200, 700
UNCHANGED = 255  # The transparent index, so the frames use the other 255.
KEEP_PREVIOUS = 1


def _shrunk(frame: Image.Image, swatch: Image.Image) -> Image.Image:
    """The frame at half size, as indices into the swatch in an image of mode L."""
    small = frame.convert("RGB").reduce(2).quantize(palette=swatch, dither=Image.Dither.NONE)
    return Image.frombytes("L", small.size, small.tobytes())


def _update(shown: Image.Image | None, frame: Image.Image, duration: int) -> bytes:
    patch, corner = frame, (0, 0)
    if shown:
        changes = ImageChops.difference(shown, frame)
        box = changes.getbbox() or (0, 0, 1, 1)
        patch, corner = frame.crop(box), box[:2]
        patch.paste(UNCHANGED, mask=changes.crop(box).point([255] + [0] * 255, "1"))
    blocks = GifImagePlugin.getdata(
        patch, corner, duration=duration, transparency=UNCHANGED, disposal=KEEP_PREVIOUS
    )
    data = b"".join(blocks)
    blocks.clear()  # Pillow would otherwise keep them until the next full garbage collection.
    return data


def animate(frames: Iterable[Image.Image], count: int) -> bytes:
    """Animate `count` pictures of one size and palette, skipping some if there are too many to fit."""
    stride = -(-count // MOST_FRAMES)
    duration = max(QUICKEST_MS, min(SLOWEST_MS, SHOW_MS * stride // max(count, 1)))
    file, swatch, shown = bytearray(), Image.new("P", (1, 1)), None
    for index, picture in enumerate(frames):
        if index == 0:
            swatch.putpalette((picture.getpalette() or [])[: UNCHANGED * 3])
            screen = swatch.resize(picture.convert("L").reduce(2).size)
            screen.putpalette([*(swatch.getpalette() or []), *[0] * 768][:768])
            file += b"".join(GifImagePlugin.getheader(screen, info={"loop": 0})[0])
            # LZW spends at most 12 bits a pixel, so this leaves room for any two frames.
            budget = LIMIT - 4 * screen.width * screen.height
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
