"""Pictures of one byte a pixel, between Pillow and numpy."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image

Pixels = NDArray[np.uint8]


def pixels_of(image: Image.Image) -> Pixels:
    """A copy that is fit to keep. `np.asarray` would pin the head of a 64 KB block, and fragment the heap."""
    return np.array(image)


def shared_picture(pixels: Pixels) -> Image.Image:
    """A picture in mode P whose memory is `pixels`, so that drawing on either changes both."""
    image = Image.frombuffer("P", (pixels.shape[1], pixels.shape[0]), pixels, "raw", "P", 0, 1)
    image.readonly = False
    return image
