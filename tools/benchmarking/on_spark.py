"""Runs queries twice in one application of hq or of Spark SQL, and keeps the second pass."""

import json
import os
import re
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from .engines import Command
from .spark_cluster import SparkCluster
from .tables import Table
from .tpc import read_schema

# Both shells print a line for an unset name, which parts the answers.
MARK = "benchmark.mark"


@dataclass(frozen=True)
class Work:
    queries: list[str]
    warm_up: Path
    timed: Path


@dataclass(frozen=True)
class Answer:
    seconds: float
    rows: str


@dataclass(frozen=True)
class Pass:
    answers: list[Answer]
    traffic: str
    """What Spark's event log says of it."""


def tables_in(folder: Path) -> list[Table]:
    return [Table(name, columns, folder / "parquet" / name, "parquet") for name, columns in read_schema(folder).items()]


def spark_settings(cluster: SparkCluster, events: Path) -> list[str]:
    events.mkdir()
    settings = [f"spark.master={cluster.url}", f"spark.executor.memory={cluster.memory_each}", "spark.ui.enabled=false"]
    settings += ["spark.driver.memory=2g", "spark.eventLog.enabled=true", f"spark.eventLog.dir={events}"]
    return [*settings, "spark.eventLog.compress=false", "spark.eventLog.rolling.enabled=false"]


def traffic_in(events: Path, since_milliseconds: float) -> str:
    log = next(file for file in events.iterdir() if not file.name.startswith("."))
    all_events = map(json.loads, log.read_text().splitlines())
    ends = [event for event in all_events if event["Event"] == "SparkListenerTaskEnd" and "Task Metrics" in event]
    ends = [end for end in ends if end["Task Info"]["Launch Time"] >= since_milliseconds]
    written = [end["Task Metrics"]["Shuffle Write Metrics"] for end in ends]
    shuffled = sum(one["Shuffle Bytes Written"] for one in written)
    records = sum(one["Shuffle Records Written"] for one in written)
    collected = sum(end["Task Metrics"]["Result Size"] for end in ends)
    return (
        f"{len({end['Stage ID'] for end in ends})} stages, {len(ends)} tasks, {shuffled / 1e6:.0f} MB shuffled in "
        f"{records} records, {collected / 1e6:.0f} MB to the driver"
    )


def run_pass(command: Command, declare: dict[Path, str], work: Work, cluster: SparkCluster, events: Path) -> Pass:
    """`command` takes a script's path, and says "Time taken" after each statement."""
    script = declare[work.warm_up] + "".join(f"{query};\n" for query in work.queries) + declare[work.timed]
    # The clock tells the passes apart in the event log.
    script += f"set {MARK};\nselect unix_timestamp(current_timestamp()) + 1;\n!sleep 1;\n"
    script += "".join(f"set {MARK};\n{query};\n" for query in work.queries)
    file = events.with_suffix(".sql")
    file.write_text(script)
    for data in work.timed.glob("parquet/*/*"):
        subprocess.run(["cat", data], stdout=subprocess.DEVNULL, check=True)
    environment = {**os.environ, **cluster.environment, "TZ": "UTC"}
    done = subprocess.run(
        [*command, file],
        cwd=cluster.folder,
        env=environment,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        check=False,
    )
    if done.returncode != 0:
        sys.exit(f"{done.stdout[-3000:]}\n{command[0]} has failed")
    clock, *answers = map(answer_in, re.split(rf"^{MARK}.*\n(?:Time taken.*\n)?", done.stdout, flags=re.MULTILINE)[1:])
    return Pass(answers, traffic_in(events, int(clock.rows.split()[0]) * 1000))


def answer_in(output: str) -> Answer:
    rows, _, rest = output.partition("Time taken: ")
    return Answer(float(rest.split()[0]), rows.removeprefix("OK\n"))


def run_hq(shell: Path, work: Work, cluster: SparkCluster) -> Pass:
    events = cluster.folder / "hq"
    settings = [*spark_settings(cluster, events), "hq.execution.engine=spark", "hq.spark.min.input.bytes=0"]
    command: Command = [shell, "--warehouse", cluster.folder / "warehouse", "-i", os.devnull]
    command += [word for setting in settings for word in ("--hiveconf", setting)]
    declare = {
        folder: "".join(f"DROP TABLE IF EXISTS {table.name};\n{table.hive_table()}" for table in tables_in(folder))
        for folder in (work.warm_up, work.timed)
    }
    return run_pass([*command, "-f"], declare, work, cluster, events)


def run_spark_sql(work: Work, cluster: SparkCluster) -> Pass:
    events = cluster.folder / "spark-sql"
    command: Command = [f"{cluster.environment['SPARK_HOME']}/bin/spark-sql"]
    settings = [*spark_settings(cluster, events), "spark.log.level=ERROR", "spark.ui.showConsoleProgress=false"]
    command += [word for setting in settings for word in ("--conf", setting)]
    view = "CREATE OR REPLACE TEMPORARY VIEW {0.name} USING parquet OPTIONS (path '{0.folder}');\n"
    declare = {folder: "".join(map(view.format, tables_in(folder))) for folder in (work.warm_up, work.timed)}
    return run_pass([*command, "-f"], declare, work, cluster, events)
