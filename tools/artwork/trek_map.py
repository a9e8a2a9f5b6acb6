"""Paint assets/trek/map.svg: sea, land, rivers, and scenery that keeps clear of the places and labels.

Run it from the project's root: python -m tools.artwork.trek_map
"""

import math
from pathlib import Path
from random import Random

from PIL import Image, ImageDraw

from bot.trek.pictures.layout import MAP, TITLE, spots
from engine.trek.components import PLACES, START

HERE = Path(__file__).parent
SEA, SHALLOWS, SURF, CLIFF = "#64a8b0", "#78b8bc", "#98ccc8", "#4c8c9c"
PLAINS, WOODS, DESERT, HIGHLAND, TUNDRA = "#f0dc9c", "#c4d49c", "#f0c48c", "#dcd4bc", "#e4ece0"

# Outlines of the country's regions, later ones on top.
REGIONS = {
    "east": (WOODS, "900,-200 930,150 1010,250 1040,330 990,440 930,520 920,640 900,760 1420,900 1500,-200"),
    "rockies": (HIGHLAND, "420,-60 690,-60 720,160 740,260 810,360 800,520 740,600 600,520 400,500 400,250"),
    "desert": (DESERT, "400,400 520,350 640,380 700,470 730,590 810,690 800,880 300,760 280,480"),
    "pacific": (WOODS, "280,0 520,0 500,110 450,190 440,300 430,440 380,500 270,520 270,250"),
    "alaska": (WOODS, "-80,-80 280,-80 285,420 -80,420"),
    "arctic": (TUNDRA, "0,-40 280,-40 240,130 140,210 0,200"),
    "hawaii": (WOODS, "0,520 230,560 330,780 300,900 0,900"),
}
ISLANDS = "american-samoa", "dry-tortugas", "virgin-islands"
RIVERS = (
    "M935 130q30 50 50 100t22 70q-6 60 20 110t8 90q-22 50-20 110t22 110",
    "M640 110q70 20 130 20t70 70q30 70 80 90t106 115",
    "M1180 330q-30 50-70 56t-72 74",
    "M720 390q-60 40-100 70t-50 70q-50 10-76 20t-10 96",
    "M730 500q10 70-10 130t0 70",
    "M490 50q-10 60-50 66t-100-6",
    "M800 440q60 60 130 70t92 60",
)
LANDMARKS = (
    ("whale", 110, 540, 1),
    ("boat", 1352, 520, 1),
    ("boat", 1010, 790, 0.7),
    ("compass", 1346, 290, 0.8),
    ("bison", 880, 136, 1),
    ("bison", 850, 606, 1),
    ("bison", 700, 168, 0.8),
)
RANGE = "500,60 670,70 700,200 730,270 790,360 780,530 720,560 690,420 590,330 520,220"
# What grows where, in the order it is planted: symbol, its half width and height, region, tries, scales.
PLANTING = (
    ("peak", 26, 34, RANGE, 500, (1.0, 1.6)),
    ("peak", 22, 30, "arctic", 300, (0.7, 1.1)),
    ("peak", 22, 30, "400,40 470,40 450,280 450,480 410,480", 60, (0.8, 1.1)),
    ("peak", 24, 32, RANGE, 90, (0.7, 0.9)),
    ("hill", 20, 18, "1290,120 1310,200 1240,440 1170,580 1100,520 1190,330", 300, (0.9, 1.3)),
    ("mesa", 22, 22, "desert", 150, (0.8, 1.2)),
    ("cactus", 13, 28, "desert", 110, (0.9, 1.2)),
    ("fir", 9, 20, "pacific", 700, (0.8, 1.15)),
    ("fir", 9, 20, "alaska", 400, (0.7, 1)),
    ("fir", 9, 20, "430,40 600,60 640,330 430,300", 220, (0.7, 0.9)),
    ("fir", 9, 20, "910,60 1150,80 1140,220 950,230", 350, (0.8, 1.1)),
    ("maple", 10, 18, "1190,220 1340,0 1350,160 1290,320", 120, (0.8, 1.1)),
    ("palm", 14, 34, "1080,660 1230,630 1250,800 1180,800", 80, (0.8, 1)),
    ("palm", 8, 8, "hawaii", 900, (0.8, 1)),
    ("oak", 11, 18, "east", 620, (0.8, 1.15)),
    ("grass", 24, 26, "740,60 910,60 1000,300 920,520 920,860 800,760 820,400", 160, (0.9, 1.1)),
)


def corners(outline: str) -> list[tuple[int, ...]]:
    return [tuple(map(int, pair.split(","))) for pair in outline.split()]


def mask(*outlines: str) -> Image.Image:
    image = Image.new("1", MAP)
    for outline in outlines:
        ImageDraw.Draw(image).polygon(corners(outline), 1)
    return image


def rounded(outline: str) -> str:
    """A smooth path through the middles of a polygon's sides."""
    points = corners(outline)
    sides = list(zip(points, points[1:] + points[:1], strict=True))
    middles = [f"{(a[0] + b[0]) // 2} {(a[1] + b[1]) // 2}" for a, b in sides]
    return f"M{middles[-1]}" + "".join(f"Q{x} {y} {to}" for (x, y), to in zip(points, middles, strict=True))


def islet(place: str) -> str:
    """A shore around a park whose islands are too small for the Census outlines."""
    (x, y), random = spots()[place].at, Random(place)
    turns = ((step * math.tau / 14, random.uniform(23, 30)) for step in range(14))
    return " ".join(f"{x + 1.25 * r * math.cos(a):.0f},{y + 0.85 * r * math.sin(a):.0f}" for a, r in turns)


def reserved() -> Image.Image:
    image = Image.new("1", MAP)
    draw = ImageDraw.Draw(image)
    draw.rectangle((TITLE[0] - 110, TITLE[1] - 36, TITLE[0] + 110, TITLE[1] + 36), 1)
    for place, spot in spots().items():
        draw.circle(spot.at, 50 if place == START else 20, 1)
        if spot.lines:
            left, top, right, bottom = spot.label_box
            draw.rectangle((left + 6, top + 4, right - 6, bottom - 2), 1)
    return image


def scenery(shores: list[str]) -> list[str]:
    random, land, taken = Random(1), mask(*shores), reserved()
    draw, planted = ImageDraw.Draw(taken), list(LANDMARKS)
    for _, x, y, scale in LANDMARKS:
        draw.rectangle((x - 30 * scale, y - 44 * scale, x + 30 * scale, y + 6), 1)

    def plant(symbol: str, half: int, tall: int, region: Image.Image, tries: int, scales: tuple) -> None:
        left, top, right, bottom = region.getbbox()
        for _ in range(tries):
            x, y = random.randrange(left, right), random.randrange(top, bottom)
            scale = round(random.uniform(*scales), 2)
            box = x - half * scale, y - tall * scale, x + half * scale, y
            ground = land.crop(box).getextrema()
            suits = not ground[1] if symbol == "wave" else ground[0]
            if region.getpixel((x, y)) and suits and not taken.crop(box).getbbox():
                draw.polygon([(box[0], y), (x, box[1]), (box[2], y)], 1)
                planted.append((symbol, x, y, scale))

    for symbol, half, tall, region, tries, scales in PLANTING:
        if symbol == "mesa":  # Trails may cross mountains, but would hide anything smaller.
            for place, spot in spots().items():
                for other in PLACES[place].trails:
                    draw.line([spot.at, spots()[other].at], 1, 2)
        plant(symbol, half, tall, mask(REGIONS[region][1] if region in REGIONS else region), tries, scales)
    plant("wave", 34, 30, Image.new("1", MAP, 1), 420, (0.9, 1.1))
    planted.sort(key=lambda thing: thing[2])
    return [f'<use href="#{n}" transform="translate({x} {y})scale({s})"/>' for n, x, y, s in planted]


def paint() -> str:
    shores = (HERE / "coast.txt").read_text().splitlines()[1:] + [islet(place) for place in ISLANDS]
    symbols = (HERE / "scenery.svg").read_text().splitlines()[2:-1]
    bands = ((SHALLOWS, 44), (SURF, 18))
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {MAP[0]} {MAP[1]}" stroke-linejoin="round"',
        '     shape-rendering="crispEdges">',  # Soft colours need no smoothing, and the picture is smaller.
        "<!-- Painted by tools/artwork/trek_map.py. The coast is from the US Census (public domain). -->",
        *symbols,
        f'<clipPath id="ashore"><path id="land" d="{"".join(f"M{shore}z" for shore in shores)}"/></clipPath>',
        f'<rect width="{MAP[0]}" height="{MAP[1]}" fill="{SEA}"/>',
        *(f'<use href="#land" fill="{c}" stroke="{c}" stroke-width="{width}"/>' for c, width in bands),
        f'<use href="#land" y="6" fill="{CLIFF}"/><use href="#land" fill="{PLAINS}"/>',
        '<g clip-path="url(#ashore)">',
        *(f'<path d="{rounded(outline)}" fill="{colour}"/>' for colour, outline in REGIONS.values()),
        f'<path d="{"".join(RIVERS)}" fill="none" stroke="{SURF}" stroke-width="5" stroke-linecap="round"/>',
        "</g>",
        *scenery(shores),
        "</svg>\n",
    ]
    return "\n".join(lines)


if __name__ == "__main__":
    (HERE.parents[1] / "assets/trek/map.svg").write_text(paint())
