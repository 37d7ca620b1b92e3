"""TPC-H and TPC-DS. Data and queries come from the generators that conda-forge's DuckDB 1.0 has built in."""

import csv
import math
import subprocess
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from . import cache
from .engines import Engines, output_of
from .report import Outcome, chosen
from .tables import COPY_OPTIONS, Table

NULLS_AS_IN_HIVE = "SET default_null_order = 'nulls_first_on_asc_last_on_desc';\n"


def run_in_generator(folder: Path, script: str) -> None:
    python = cache.conda_program("generators", "python", ["python-duckdb=1.0.0", "python=3.11"])
    program = "import duckdb, sys; duckdb.connect('generator.duckdb').execute(sys.stdin.read())"
    subprocess.run([python, "-c", program], input=script, text=True, cwd=folder, check=True)


def read_csv(file: Path) -> list[list[str]]:
    with file.open(newline="") as lines:
        return list(csv.reader(lines))


def read_schema(folder: Path) -> dict[str, dict[str, str]]:
    schema: dict[str, dict[str, str]] = defaultdict(dict)
    for table, column, kind in read_csv(folder / "columns.csv"):
        schema[table][column] = kind
    return schema


def generate(suite: str, scale: float, folder: Path) -> None:
    run_in_generator(
        folder,
        f"""CALL {"dbgen" if suite == "tpch" else "dsdgen"}(sf = {scale});
        COPY (FROM {suite}_queries()) TO 'queries.csv' (HEADER false);
        COPY (SELECT table_name, column_name, data_type FROM information_schema.columns
              ORDER BY table_name, ordinal_position) TO 'columns.csv' (HEADER false);""",
    )
    copies = ""
    for table in read_schema(folder):
        for file_format, options in COPY_OPTIONS.items():
            (folder / file_format / table).mkdir(parents=True)
            copies += f"COPY {table} TO '{file_format}/{table}/000000_0' {options};"
    run_in_generator(folder, copies)
    (folder / "generator.duckdb").unlink()


def data_set(suite: str, scale: float) -> Path:
    return cache.data_set(f"{suite}-{scale:g}", lambda empty: generate(suite, scale, empty))


def declare_tables(engines: Engines, folder: Path, file_format: str) -> None:
    """DuckDB reads no ORC: for that format it keeps the Parquet files, which hq copies."""
    shared = "text" if file_format == "text" else "parquet"
    tables = [Table(name, columns, folder / shared / name, shared) for name, columns in read_schema(folder).items()]
    output_of(engines.duckdb("tables", "".join(table.duckdb_view() for table in tables), writes_catalog=True))
    script = ""
    for table in tables:
        if file_format == "orc":
            script += replace(table, name=f"parquet_{table.name}").hive_table()
            script += f"CREATE TABLE {table.name} STORED AS ORC AS SELECT * FROM parquet_{table.name};\n"
        else:
            script += table.hive_table()
    output_of(engines.hq("tables", script))


def parse_cell(text: str) -> float | str:
    """A division by zero is NULL in Hive, and infinite or NaN in DuckDB."""
    try:
        number = float(text)
    except ValueError:
        return text
    return number if math.isfinite(number) else "NULL"


def cells_agree(ours: float | str, theirs: float | str) -> bool:
    """A quotient of decimals has as few as six places in Hive, and is a double in DuckDB."""
    if isinstance(ours, str) or isinstance(theirs, str):
        return ours == theirs
    return math.isclose(ours, theirs, rel_tol=1e-9, abs_tol=2e-6)


def answers_agree(ours: str, theirs: str) -> bool:
    """Rows may come in any order, since many queries leave ties."""
    rows, unmatched = ([list(map(parse_cell, line.split("\t"))) for line in out.splitlines()] for out in (ours, theirs))
    for row in rows:
        for place, candidate in enumerate(unmatched):
            if len(row) == len(candidate) and all(map(cells_agree, row, candidate)):
                del unmatched[place]
                break
        else:
            return False
    return not unmatched


def run(engines: Engines, suite: str, file_format: str, scale: float, only: list[str]) -> Iterator[Outcome]:
    folder = data_set(suite, scale)
    # TPC-DS 90 has an alias AT, a word that DuckDB 1.5 reserves.
    queries = {number: text.replace(") AT,", ") am,") for number, text in read_csv(folder / "queries.csv")}
    numbers = chosen(list(queries), only)
    declare_tables(engines, folder, file_format)
    for number in numbers:
        theirs = engines.fastest(engines.duckdb(number, NULLS_AS_IN_HIVE + queries[number]))
        ours = engines.fastest(engines.hq(number, queries[number].replace('"', "`")))
        yield Outcome(number, ours, theirs, answers_agree(ours.output, theirs.output))
