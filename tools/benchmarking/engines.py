"""Starts hqsh and DuckDB, and measures them as whole processes."""

import os
import subprocess
import tempfile
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from . import cache

Command = list[str | Path]

ENVIRONMENT = {**os.environ, "TZ": "UTC"}


@dataclass(frozen=True)
class Run:
    seconds: float
    cpu_seconds: float
    peak_megabytes: int
    output: str
    failure: str | None


def measure(command: Command, timeout: float) -> Run:
    with tempfile.TemporaryFile("w+", errors="replace") as out, tempfile.TemporaryFile("w+", errors="replace") as err:
        start = time.perf_counter()
        process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=out, stderr=err, env=ENVIRONMENT)
        watchdog = threading.Timer(timeout, process.kill)
        watchdog.daemon = True
        watchdog.start()
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        watchdog.cancel()
        process.returncode = os.waitstatus_to_exitcode(status)
        out.seek(0)
        err.seek(0)
        failure = None
        if process.returncode != 0:
            reason = "timed out" if seconds >= timeout else err.readline().strip()
            failure = f"status {process.returncode}: {reason}"
        return Run(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss // 1024, out.read(), failure)


def output_of(command: Command) -> str:
    return subprocess.run(
        command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, text=True, env=ENVIRONMENT, check=True
    ).stdout


@dataclass(frozen=True)
class Engines:
    shell: Path
    settings: list[str]
    scratch: Path
    runs: int
    timeout: float

    @property
    def warehouse(self) -> Path:
        return self.scratch / "warehouse"

    def hq(self, name: str, script: str) -> Command:
        """The command that runs `script`. The empty -i file keeps the user's .hiverc out."""
        settings = [word for setting in self.settings for word in ("--hiveconf", setting)]
        file = self.saved(f"{name}.hql", script)
        return [self.shell, "--warehouse", self.warehouse, "-S", "-i", os.devnull, *settings, "-f", file]

    def duckdb(self, name: str, script: str, *, writes_catalog: bool = False) -> Command:
        """The same for DuckDB, which prints rows as hqsh does."""
        program = cache.conda_program("duckdb-1.5", "duckdb", ["duckdb-cli=1.5"])
        catalog = self.scratch / "views.duckdb"
        access = ["-readonly"] if catalog.exists() and not writes_catalog else []
        style = ["-bail", "-list", "-noheader", "-separator", "\t", "-nullvalue", "NULL"]
        return [program, *access, *style, "-f", self.saved(f"{name}.sql", script), catalog]

    def fastest(self, command: Command, prepare: Callable[[], object] = lambda: None) -> Run:
        """The fastest run, with the highest peak of any; or the first that fails. `prepare` is not timed."""
        runs = []
        for _ in range(self.runs):
            prepare()
            runs.append(measure(command, self.timeout))
            if runs[-1].failure:
                return runs[-1]
        best = min(runs, key=lambda run: run.seconds)
        return Run(best.seconds, best.cpu_seconds, max(run.peak_megabytes for run in runs), best.output, None)

    def saved(self, name: str, text: str) -> Path:
        file = self.scratch / name
        file.write_text(text)
        return file
