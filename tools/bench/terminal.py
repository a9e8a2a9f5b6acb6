"""The command line, from launch to exit."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from bot.tables.storage.database import prepare
from tools.bench.measure import report

COMMANDS = (
    "--help",
    "backup {run}.db",
    "render trek --players 2 --turn 1 --seed {run}",
    "render trek --players 5 --turn 999 --seed {run}",
    "render trails --players 2 --turn 1 --seed {run}",
    "render trails --players 4 --turn 999 --seed {run}",
    "simulate trek --seats normal,easy --games 20 --seed {run}",
    "simulate trails --seats normal,easy --games 20 --seed {run}",
)


def main() -> None:
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        prepare(database := Path(folder, "parkbot.db"))
        environment = os.environ | {"PARKBOT_DATABASE": str(database)}
        for command in COMMANDS:
            samples = []
            for run in range(3):
                arguments = [Path(sys.executable).with_name("parkbot"), *command.format(run=run).split()]
                started = time.perf_counter()
                subprocess.run(arguments, cwd=folder, env=environment, check=True, capture_output=True)
                samples.append(time.perf_counter() - started)
            rows.append((f"parkbot {command.format(run='N')}", statistics.median(samples)))
    report("Command line: seconds", ("Command", "Median"), rows)
