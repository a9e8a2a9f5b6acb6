"""Running the real `parkbot` process against the stand-in."""
