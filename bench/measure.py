"""Runs a command and measures it."""

import os
import resource
import select
import signal
import subprocess
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

Command = Sequence[str | Path]

MEMORY_LIMIT = 6 << 30  # bytes of address space, so that no peer takes the machine down
REPEAT_SECONDS = 2.0  # a command is repeated while its runs have taken less than this
MOST_REPEATS = 7
RSS_SLACK = 1.0  # megabytes: the kernel counts resident pages in batches


@dataclass(frozen=True)
class Cost:
    seconds: float  # wall clock
    megabytes: float  # peak resident memory
    status: int | None  # None: stopped at the time limit, so the cost is a lower bound
    output: str  # the end of stdout and stderr


def run_once(command: Command, folder: Path, limit: float) -> Cost:
    """The child starts out as this interpreter, so no peak is below the interpreter's."""
    with tempfile.TemporaryFile() as output:
        started = time.perf_counter()
        child = subprocess.Popen(command, cwd=folder, stdout=output, stderr=output)
        resource.prlimit(child.pid, resource.RLIMIT_AS, (MEMORY_LIMIT, MEMORY_LIMIT))
        with open(os.pidfd_open(child.pid), "rb") as ended:
            finished = bool(select.select([ended], [], [], limit)[0])
        if not finished:
            os.kill(child.pid, signal.SIGKILL)
        _, wait_status, usage = os.wait4(child.pid, 0)
        seconds = time.perf_counter() - started
        child.returncode = os.waitstatus_to_exitcode(wait_status)
        output.seek(max(0, output.seek(0, os.SEEK_END) - 4096))
        status = child.returncode if finished else None
        return Cost(seconds, usage.ru_maxrss / 1024, status, output.read().decode(errors="replace"))


def small_peak(command: Command, folder: Path, limit: float) -> float:
    """In megabytes. GNU time is far smaller than this interpreter, but would add to the time."""
    with tempfile.NamedTemporaryFile("r") as report:
        run_once(["time", "--quiet", "-f", "%M", "-o", report.name, *command], folder, limit)
        return int(report.read()) / 1024


def fastest(command: Command, folder: Path, limit: float) -> Cost:
    costs = [run_once(command, folder, limit)]
    while len(costs) < MOST_REPEATS and sum(cost.seconds for cost in costs) < REPEAT_SECONDS:
        costs.append(run_once(command, folder, limit))
    best = min(costs, key=lambda cost: cost.seconds)
    own_megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    if best.status is None or best.megabytes > own_megabytes + RSS_SLACK:
        return best
    return replace(best, megabytes=small_peak(command, folder, 2 * limit))
