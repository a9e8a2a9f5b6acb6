from harness.process.running import PATIENCE
from harness.process.saved import query
from tools import load


async def test_the_load_tool_counts_turns_that_were_really_played(tmp_path, database, monkeypatch):
    monkeypatch.setattr(load, "DRAINING", PATIENCE)
    figures = await load.run(tmp_path, tables=60, rate=4, seconds=1)
    played = query(database, "SELECT DISTINCT table_id, turn FROM moves WHERE number > 0")
    assert figures["turns"] == len(played) == 4
    assert figures["interactions"] >= 8
    assert figures["errors_logged"] == 0
    assert len(figures["rss_mb_each_second"]) == 2
