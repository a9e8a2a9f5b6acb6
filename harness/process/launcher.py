"""The `parkbot` command, pointed at a stand-in on 127.0.0.1 and unable to connect to anything else.

Run as `python -m harness.process.launcher PORT [ARGUMENTS...]`.
"""

import os
import sys
from importlib.metadata import entry_points

STRAYED = 99


def confine(port):
    def audit(event, arguments):
        if event == "socket.connect":
            address = arguments[1]
        elif event == "socket.getaddrinfo":
            address = arguments[:2]
        else:
            return
        if address != ("127.0.0.1", port):
            # An exception would only be caught and retried.
            print(f"Stopped before connecting to {address}", file=sys.stderr, flush=True)
            os._exit(STRAYED)

    sys.addaudithook(audit)


def main():
    port = int(sys.argv.pop(1))
    confine(port)
    if not sys.argv[1:]:  # Only running the bot needs discord.py, which is slow to import.
        import discord
        import yarl

        discord.http.Route.BASE = f"http://127.0.0.1:{port}/api/v10"
        discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{port}/gateway")
    entry_points(group="console_scripts")["parkbot"].load()(prog_name="parkbot")


if __name__ == "__main__":
    main()
