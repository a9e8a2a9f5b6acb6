"""The games on offer. Each also has a package of its name in `engine.rangers` and in `bot`."""

from engine.game import AnyGame
from engine.trails import TRAILS
from engine.trek import TREK

GAMES: dict[str, AnyGame] = {"trek": TREK, "trails": TRAILS}
