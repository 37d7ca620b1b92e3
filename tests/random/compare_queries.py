#!/usr/bin/env python3
"""Checks that hqsh, however it plans them, gives the rows that SQLite gives for random queries.

  tests/random/compare_queries.py                           what CI runs
  tests/random/compare_queries.py --seed 7 --queries 5000   other queries, on other rows

For a query that SQLite cannot run, the judge is hqsh with its optimizer off.
A failure prints the query, and leaves a script that makes the tables.
"""

import argparse
import os
import random
import re
import sqlite3
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

from query_generator import COLUMNS, QueryGenerator, make_tables

ROOT = Path(__file__).resolve().parent.parent.parent
# By default, joins of tables as small as these run as written.
REORDER = "hq.optimizer.small.rows=0"
VARIANTS = {
    "unoptimized": ["hq.optimizer.disabled=all"],
    "default": [],
    "tiny-batches": [REORDER, "hq.batch.rows=3"],
    "shuffle-joins": [REORDER, "hive.auto.convert.join=false"],
    "random-rules": [REORDER],
}
# Asking for an unset name prints one line, which ends the output of a query.
END_COMMAND = "set test.end;"
END_LINE = "test.end is undefined\n"
DIED = "hqsh ended here"
TIMEOUT_SECONDS = 600
MAX_REPORTS = 5


def hive_tables(tables):
    declared = [f"{name} {type_name}" for name, type_name in COLUMNS]
    statements = ["set hive.exec.dynamic.partition.mode=nonstrict;"]
    for name, rows in tables.items():
        if name == "parts":
            statements.append(f"create table {name} ({', '.join(declared[:-1])}) partitioned by ({declared[-1]});")
        else:
            statements.append(f"create table {name} ({', '.join(declared)});")
        if rows:
            values = ", ".join(str(tuple(row)).replace("None", "null") for row in rows)
            partition = f" partition ({COLUMNS[-1][0]})" if name == "parts" else ""
            statements.append(f"insert into {name}{partition} values {values};")
    return "\n".join(statements) + "\n"


def sqlite_answers(tables, queries):
    database = sqlite3.connect(":memory:")
    # SQLite 3.40 wrongly applies a constant condition of one join to a later outer join, unless it is hidden.
    database.create_function("hidden", 1, lambda value: value)
    for name, rows in tables.items():
        database.execute(f"create table {name} ({', '.join(column for column, _ in COLUMNS)})")
        database.executemany(f"insert into {name} values ({', '.join('?' * len(COLUMNS))})", rows)
    answers = {}
    for query in queries:
        try:
            rows = database.execute(query.replace("<=>", "is").replace(" on (", " on hidden("))
        except sqlite3.OperationalError as error:
            # It trips over its own flattening of some subqueries under a right join.
            if "references tables to its right" in str(error):
                continue
            raise
        answers[query] = Counter("\t".join("NULL" if cell is None else str(cell) for cell in row) for row in rows)
    return answers


def run_shell(shell, scratch, script, settings):
    (scratch / "script.hql").write_text(script)
    command = [shell, "-S", "--warehouse", scratch / "warehouse", "-f", scratch / "script.hql"]
    for setting in [*settings, "hive.cli.errors.ignore=true"]:
        command += ["--hiveconf", setting]
    return subprocess.run(
        command,
        env={"HOME": str(scratch), "LANG": "C.UTF-8"},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        timeout=TIMEOUT_SECONDS,
        check=False,
    ).stdout


def hq_answers(shell, scratch, queries, settings):
    """One for each query, but that the last is for the query that hqsh died of, if it did."""
    output = run_shell(shell, scratch, "".join(f"{query};\n{END_COMMAND}\n" for query in queries), settings)
    *finished, rest = output.split(END_LINE)
    answers = finished if len(finished) == len(queries) else [*finished, f"{rest}\n{DIED}"]
    warning = re.compile(r"WARNING: |  --> |   \| ")
    return [Counter(line for line in answer.splitlines() if not warning.match(line)) for answer in answers]


def with_random_rules(shell, scratch, queries, chance):
    """Each query after a line that switches some rules off."""
    complaint = run_shell(shell, scratch, "select 1;", ["hq.optimizer.disabled=?"])
    rules = re.search("The rules are (.*)", complaint)[1].split(", ")
    return [f"set hq.optimizer.disabled={','.join(chance.sample(rules, 4))};\n{query}" for query in queries]


def report(variant, query, expected, actual):
    print(f"FAIL [{variant}]\n{query};")
    for title, rows in (("missing", expected - actual), ("unexpected", actual - expected)):
        for row in sorted(rows.elements())[:5]:
            print(f"  {title}: {row[:200]}")


def main():
    cli = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    cli.add_argument("--shell", type=os.path.abspath, default=ROOT / os.environ.get("HQ_BUILD", "build") / "hqsh")
    cli.add_argument("--seed", type=int, default=1)
    cli.add_argument("--queries", type=int, default=500)
    args = cli.parse_args()

    chance = random.Random(args.seed)
    tables = make_tables(chance)
    generator = QueryGenerator(chance)
    generated = [(generator.query(), generator.hive_only) for _ in range(args.queries)]
    queries = [query for query, _ in generated]
    expected = sqlite_answers(tables, [query for query, hive_only in generated if not hive_only])
    failures = []
    with tempfile.TemporaryDirectory(prefix="hq-test-") as folder:
        if complaint := run_shell(args.shell, Path(folder), hive_tables(tables), []):
            sys.exit(complaint)
        for variant, settings in VARIANTS.items():
            texts = queries
            if variant == "random-rules":
                texts = with_random_rules(args.shell, Path(folder), queries, chance)
            actual = hq_answers(args.shell, Path(folder), texts, settings)
            for query, text, got in zip(queries, texts, actual, strict=False):
                rows = Counter({row: count for row, count in got.items() if not row.startswith(("FAILED", DIED))})
                if got != expected.setdefault(query, rows):
                    failures.append((variant, text, expected[query], got))
    for failure in sorted(failures, key=lambda failure: len(failure[1]))[:MAX_REPORTS]:
        report(*failure)
    with_rows = sum(map(bool, expected.values()))
    print(f"{len(queries)} queries ({with_rows} with rows) in {len(VARIANTS)} variants: {len(failures)} failed")
    if failures:
        with tempfile.NamedTemporaryFile("w", prefix="hq-tables-", suffix=".hql", delete=False) as script:
            script.write(hive_tables(tables))
        sys.exit(f"{script.name} makes the tables")


if __name__ == "__main__":
    main()
