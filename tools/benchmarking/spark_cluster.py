"""A standalone Spark cluster on this machine's loopback."""

import os
import re
import signal
import subprocess
import time
from pathlib import Path
from typing import Self

START_SECONDS = 180


def await_line(process: subprocess.Popen[bytes], log: Path, pattern: str) -> re.Match[str]:
    deadline = time.monotonic() + START_SECONDS
    while not (found := re.search(pattern, log.read_text(errors="replace"))):
        if process.poll() is not None or time.monotonic() > deadline:
            raise RuntimeError(f"{log} does not say {pattern}:\n{log.read_text(errors='replace')[-3000:]}")
        time.sleep(0.1)
    return found


def kill_with_children(process: subprocess.Popen[bytes]) -> None:
    """It must lead a process group."""
    if process.returncode is None:
        os.killpg(process.pid, signal.SIGKILL)
        process.wait()


def installed_spark(root: Path) -> Path:
    """The Spark that `tools/setup --tests` has installed."""
    homes = list(root.glob(".cache/spark/lib/python*/site-packages/pyspark"))
    if not homes:
        raise RuntimeError("Spark is missing: run tools/setup --tests")
    return homes[0].resolve()


class SparkCluster:
    def __init__(self, home: Path, folder: Path, cores_each: int = 1, memory_each: str = "1g") -> None:
        self.folder = folder
        self.environment = {"SPARK_HOME": str(home), "SPARK_LOCAL_IP": "127.0.0.1", "SPARK_LOCAL_DIRS": str(folder)}
        self.memory_each = memory_each
        self.resources = ["--cores", str(cores_each), "--memory", memory_each]
        self.processes: list[subprocess.Popen[bytes]] = []
        self.workers: list[subprocess.Popen[bytes]] = []
        self.url = ""

    def __enter__(self) -> Self:
        try:
            master = self._start("master.Master", [])
            self.url = await_line(*master, r"Starting Spark master at (spark://\S+)")[1]
            self.add_workers(2)
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        for process in self.processes:
            kill_with_children(process)

    def add_workers(self, count: int) -> None:
        started = [
            self._start("worker.Worker", [*self.resources, "-d", f"{self.folder}/work-{len(self.processes)}", self.url])
            for _ in range(count)
        ]
        for process, log in started:
            await_line(process, log, "Successfully registered with master")
            self.workers.append(process)

    def kill_worker(self) -> None:
        """With its executors, as if its machine had failed."""
        kill_with_children(self.workers.pop(0))

    def _start(self, kind: str, arguments: list[str]) -> tuple[subprocess.Popen[bytes], Path]:
        log = self.folder / f"{kind}-{len(self.processes)}.log"
        command = [f"{self.environment['SPARK_HOME']}/bin/spark-class", f"org.apache.spark.deploy.{kind}"]
        command += ["--host", "127.0.0.1", "--port", "0", "--webui-port", "0", *arguments]
        options = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Dspark.master.rest.enabled=false"
        environment = {"PATH": os.environ["PATH"], **self.environment, "SPARK_DAEMON_JAVA_OPTS": options}
        with log.open("w") as output:
            process = subprocess.Popen(
                command, env=environment, stdin=subprocess.DEVNULL, stdout=output, stderr=output, start_new_session=True
            )
        self.processes.append(process)
        return process, log
