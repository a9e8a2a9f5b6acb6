from harness.process.running import PATIENCE
from harness.process.saved import read_game
from tools import load


async def test_the_load_tool_counts_turns_that_were_really_played(standin, tmp_path, database, monkeypatch):
    monkeypatch.setattr(load, "DRAINING", PATIENCE)
    monkeypatch.setattr(load, "FIRST_TURN_AFTER", 0)
    figures = await load.run(tmp_path, standin, tables=40, rate=6, seconds=1)
    seats = [seat for channel in standin.posts for seat in read_game(database, channel)[0].seats]
    assert any(seat.ranger for seat in seats) and any(seat.plan for seat in seats)
    assert figures["turns"] == 6
    assert sum(seat.turns for seat in seats if not seat.ranger) >= 8  # With the first two, and any planned.
    assert figures["first_turn_of_trek_ms"] > 0 and figures["turn_p50_ms"] > 0
    assert figures["interactions"] >= 12
    assert not (figures["errors_logged"] or figures["interactions_lost"] or figures["turns_failed"])
    assert len(figures["rss_mb_each_second"]) == 2
