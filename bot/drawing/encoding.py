"""Pictures to files."""

import struct
from io import BytesIO

from isal import isal_zlib
from PIL import Image


def _chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", isal_zlib.crc32(kind + data))


def _rows(image: Image.Image) -> bytearray:
    """The pixels, with a zero before each row, which tells PNG that it is not filtered."""
    size = image.width + 1, image.height
    rows = bytearray(size[0] * size[1])
    # Pasting into shared memory is one copy, where `crop` and `tobytes` make three.
    sheet = Image.frombuffer("P", size, rows, "raw", "P", 0, 1)
    sheet.readonly = False
    sheet.paste(image, (1, 0))
    return rows


def encode(image: Image.Image) -> bytes:
    """A PNG of a picture. ISA-L packs a canvas's as small as Pillow does, in half the time."""
    if image.mode != "P" or image.has_transparency_data:
        file = BytesIO()
        image.convert("RGBA").save(file, "PNG")
        return file.getvalue()
    chunks = {
        b"IHDR": struct.pack(">IIBBBBB", *image.size, 8, 3, 0, 0, 0),  # 8 bits a pixel, from a palette.
        b"PLTE": bytes(image.getpalette() or ()),
        b"IDAT": isal_zlib.compress(_rows(image), 1),
        b"IEND": b"",
    }
    return b"\x89PNG\r\n\x1a\n" + b"".join(_chunk(kind, data) for kind, data in chunks.items())
