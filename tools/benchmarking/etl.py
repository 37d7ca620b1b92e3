"""Runs the ETL jobs. DuckDB then reads both results, and compares a digest of all their rows."""

import resource
import shutil
from collections.abc import Iterator
from pathlib import Path

from .engines import Engines, measure, output_of
from .etl_data import input_tables
from .etl_jobs import JOBS, Job, access_log_table
from .report import Outcome, chosen


def duckdb_script(job: Job, folder: Path) -> str:
    target = folder if job.partitioned_by else folder / "000000_0"
    partitions = f", PARTITION_BY ({job.partitioned_by})" if job.partitioned_by else ""
    return f"{job.duckdb_settings}\nCOPY ({job.duckdb}) TO '{target}' (FORMAT parquet, COMPRESSION snappy{partitions});"


def digest(engines: Engines, job: Job, folder: Path) -> str | None:
    """If the job sorts, each row's place counts too, with the files taken in the order of their names."""
    files = f"{folder}/*/*" if job.partitioned_by else f"{folder}/*"
    place = "row_number() OVER (ORDER BY filename, file_row_number)" if job.is_sorted else "0"
    script = f"""
        SELECT count(*), sum(hash(row(place, {job.compared})::VARCHAR))
        FROM (SELECT *, {place} AS place FROM read_parquet('{files}', filename = true, file_row_number = true));"""
    run = measure(engines.duckdb("digest", script), engines.timeout)
    return None if run.failure else run.output


def run_job(engines: Engines, name: str) -> Outcome:
    job = JOBS[name]
    copied = engines.scratch / "duckdb-result"

    def empty_folder() -> None:
        shutil.rmtree(copied, ignore_errors=True)
        copied.mkdir()

    def drop_table() -> None:
        output_of(engines.hq("drop", "DROP TABLE IF EXISTS result PURGE;"))

    theirs = engines.fastest(engines.duckdb(name, duckdb_script(job, copied)), empty_folder)
    ours = engines.fastest(engines.hq(name, job.hive), drop_table)
    expected = digest(engines, job, copied)
    agrees = expected is not None and digest(engines, job, engines.warehouse / "result") == expected
    return Outcome(name, ours, theirs, agrees)


def run(engines: Engines, file_format: str, scale: float, only: list[str]) -> Iterator[Outcome]:
    names = chosen(list(JOBS), only)
    # Each partition is an open file.
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    tables = input_tables(engines, file_format, scale)
    views = "".join(table.duckdb_view() for table in tables.values())
    output_of(engines.duckdb("tables", views, writes_catalog=True))
    declarations = "".join(table.hive_table() for table in tables.values())
    output_of(engines.hq("tables", declarations + access_log_table(str(tables["log_lines"].folder))))
    for name in names:
        yield run_job(engines, name)
