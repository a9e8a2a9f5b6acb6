"""Play over a real socket, and Discord failing on it."""

from io import BytesIO

from PIL import Image

from harness.process.people import answer, boards, click, labelled, moves, pinged, play_on, send_click
from harness.process.running import until
from harness.process.saved import all_posted, read_game
from harness.standin.gateway import INVALID_SESSION, RECONNECT
from harness.standin.server import LOST


async def test_a_turn_uploads_pictures_and_pings_the_next_player(standin, parkbot, new_game, database):
    channels = [await new_game(game) for game in ("trek", "trails")]
    await parkbot().ready()
    for channel in channels:
        standin.uploads.clear()
        post = await play_on(standin, channel)
        assert pinged(post) == [2]
        assert post["attachments"][0]["description"]
        for name in ("hand.png", "board.png"):
            picture = Image.open(BytesIO(standin.uploads[name]), formats=["PNG"])
            assert picture.convert("L").entropy() > 1
        await all_posted(database)
        assert [bool(labelled(each, "Play")) for each in standin.posts[channel]] == [False, True]


async def test_play_goes_on_over_reconnections(standin, parkbot, new_game):
    channel = await new_game()
    await parkbot().ready()
    (session,) = standin.gateway.sessions

    session.connection.send(RECONNECT)
    await until(lambda: session.resumes == 1)
    post = await play_on(standin, channel)

    session.connection.transport.abort()
    missed = send_click(standin, 2, labelled(post, "Play"))
    assert moves(await answer(missed))
    assert session.resumes == 2

    session.connection.send(INVALID_SESSION, False)
    await until(lambda: len(standin.gateway.sessions) == 2)
    assert pinged(await play_on(standin, channel)) == [1]
    assert standin.calls["register"] == 1


async def test_a_post_arrives_once_whatever_befalls_its_request(standin, parkbot, new_game, database):
    channel = await new_game()
    await parkbot().ready()
    for turn, fault in enumerate((429, 502, 503, LOST), 1):
        standin.faults["post"].append(fault)
        post = await play_on(standin, channel)
        await all_posted(database)
        assert (len(boards(standin, channel)), standin.calls["post"]) == (turn, 2 * turn), fault
        assert pinged(post) == [1 + turn % 2]
        assert post["attachments"][0]["size"] > 10_000  # The retry sent the picture again from its start.
    assert standin.deduplicated == 1


async def test_a_click_counts_once_or_not_at_all_when_its_answer_fails(standin, parkbot, new_game, database):
    channel = await new_game()
    bot = await parkbot().ready()
    move = moves(await click(standin, 1, labelled(standin.posts[channel][0], "Play")))[0]

    def moves_saved():
        return len(read_game(database, channel)[1]) - 1

    # Discord shows an interaction that was acknowledged too late as failed, so it must change nothing.
    standin.faults["acknowledge"].append(404)
    send_click(standin, 1, move)
    await bot.says("Could not answer an interaction: HTTP 404")
    assert moves_saved() == 0

    standin.faults["acknowledge"].append(429)
    standin.faults["fill_in"].append(LOST)
    await click(standin, 1, move)
    await bot.says("ServerDisconnectedError")
    assert "changed nothing" in (await click(standin, 1, move))["content"]
    assert moves_saved() == 1
