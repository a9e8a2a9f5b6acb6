"""Starting and stopping `parkbot demo`."""

import socket
import sys

from tests.demo.driving import PATIENCE, address, assert_ends_cleanly, demo_process


def test_it_opens_the_browser_and_says_what_to_do(tmp_path):
    browser = f"{sys.executable} -c 'import sys; print(\"opened\", sys.argv[1])' %s"
    with demo_process(tmp_path, BROWSER=browser) as demo:
        url = address(demo)
        *steps, opened = (demo.stdout.readline() for _ in range(4))
        assert [step.split()[0] for step in steps] == ["1.", "2.", "3."]
        assert opened.split() == ["opened", url]
        demo.terminate()
        assert_ends_cleanly(demo, tmp_path)


def test_a_taken_port_gets_a_plain_message(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with demo_process(tmp_path, "--no-browser", "--port", str(port)) as demo:
            printed, errors = demo.communicate(timeout=PATIENCE)
    assert (demo.returncode, printed) == (1, "")
    assert errors == f"Port {port} is taken or not allowed. Choose another, or leave out --port.\n"
    assert not list(tmp_path.iterdir())
