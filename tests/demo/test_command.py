"""Starting and stopping `parkbot demo`."""

import os
import signal
import socket
import sys
from urllib.parse import urlsplit

import psutil
from playwright.sync_api import expect

from harness.browser import PATIENCE, Tab, address, demo_process


def assert_ends_cleanly(process, folder):
    # The pipes close only when every process that inherited them is gone, a ranger's included.
    _, errors = process.communicate(timeout=PATIENCE)
    assert (process.returncode, errors) == (0, "")
    assert not list(folder.iterdir())


def test_it_opens_the_browser_and_listens_on_loopback_alone(tmp_path):
    opener = f"{sys.executable} -c 'import sys; print(\"opened\", sys.argv[1])' %s"
    with demo_process(tmp_path, BROWSER=opener) as demo:
        url = address(demo)
        assert "Ctrl-C" in demo.stdout.readline()
        assert demo.stdout.readline().split() == ["opened", url]
        sockets = psutil.Process(demo.pid).net_connections()
        assert [tuple(each.laddr) for each in sockets] == [("127.0.0.1", urlsplit(url).port)]
        demo.terminate()
        assert_ends_cleanly(demo, tmp_path)


def test_ctrl_c_in_mid_game_leaves_nothing_behind_and_the_page_says_so(windows, tmp_path):
    with demo_process(tmp_path, "--no-browser", "--seed", "1") as demo:
        tab = Tab(windows[0], address(demo))
        tab.play_a_ranger("Trails")
        tab.play()
        tab.press("Hint")  # This starts a ranger's process, which Ctrl-C reaches too.
        expect(tab.button("Follow hint")).to_be_visible()
        os.killpg(demo.pid, signal.SIGINT)
        assert_ends_cleanly(demo, tmp_path)
    expect(tab.mistake).to_contain_text("The demo has stopped")


def test_a_taken_port_gets_a_plain_message(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with demo_process(tmp_path, "--no-browser", "--port", str(port)) as demo:
            printed, errors = demo.communicate(timeout=PATIENCE)
    assert (demo.returncode, printed) == (1, "")
    assert errors == f"Port {port} is taken or not allowed. Choose another, or leave out --port.\n"
    assert not list(tmp_path.iterdir())
