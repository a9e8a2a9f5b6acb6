"""Pictures to files."""

from io import BytesIO

from PIL import Image


def encode(image: Image.Image) -> bytes:
    """A PNG. Flat art in mode P is small even at the quickest level of compression."""
    file = BytesIO()
    image.save(file, "PNG", compress_level=1)
    return file.getvalue()
