"""Pictures to files."""

import struct
from io import BytesIO

from isal import isal_zlib
from PIL import Image


def _chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", isal_zlib.crc32(kind + data))


def encode(image: Image.Image) -> bytes:
    """A PNG of a picture. ISA-L packs a canvas's as small as Pillow does, in half the time."""
    if image.mode != "P" or image.has_transparency_data:
        file = BytesIO()
        image.convert("RGBA").save(file, "PNG")
        return file.getvalue()
    # Cropping past the left edge starts each row with a zero, which tells PNG that it is not filtered.
    rows = image.crop((-1, 0, *image.size)).tobytes()
    chunks = {
        b"IHDR": struct.pack(">IIBBBBB", *image.size, 8, 3, 0, 0, 0),  # 8 bits a pixel, from a palette.
        b"PLTE": bytes(image.getpalette() or ()),
        b"IDAT": isal_zlib.compress(rows, 1),
        b"IEND": b"",
    }
    return b"\x89PNG\r\n\x1a\n" + b"".join(_chunk(kind, data) for kind, data in chunks.items())
