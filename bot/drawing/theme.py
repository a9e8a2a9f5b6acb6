"""The poster's colours. Every channel is a multiple of 4, which a `Palette` reproduces exactly."""

INK = "#182824"
NIGHT = "#1c342c"
PINE = "#2c4c40"
MOSS = "#587464"
SAGE = "#b8ccb4"
SAND = "#e8d8ac"
PAPER = "#fcf4dc"
WHITE = "#fcfcfc"
GOLD = "#f8bc34"
RUST = "#b03424"
BARK = "#784c2c"

# The seats differ in lightness as well as hue, so they stay apart with any kind of colour blindness.
SEATS = ("#f47c18", "#68d0f4", "#c82464", "#5848dc", "#d8f470")
ON_SEATS = (INK, INK, WHITE, WHITE, INK)

COLOURS = (INK, NIGHT, PINE, MOSS, SAGE, SAND, PAPER, WHITE, GOLD, RUST, BARK, *SEATS)
