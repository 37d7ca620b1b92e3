#!/usr/bin/env python3
"""Statements as programs generate them, of any size, with their results. test_generated.py checks those.

Run by itself, it prints the CPU time and the memory of each shape at a quarter of its size and at all of it.
"""

import argparse
import os
import subprocess
import tempfile
from fnmatch import fnmatch
from pathlib import Path

from shell_case import HQSH

ROWS = 2000
# `t` has the keys 0 to ROWS - 1: enough rows for the optimizer to take trouble.
SETUP = f"""
create table t as select pos as k, pos % 10 as g, concat('s', pos) as s
from (select posexplode(split(space({ROWS - 1}), ' '))) numbers;
create table few as select k from t where k < 3;
create table parts (k int) partitioned by (g int);
set hive.exec.dynamic.partition.mode=nonstrict;
insert into parts partition (g) select k, g from t;
"""
SHAPES = {}


def shape(size):
    """Registers a function that gives, for a size, a script and the one line that it prints."""

    def register(make):
        SHAPES[make.__name__] = (make, size)
        return make

    return register


def listed(pattern, count, separator=", ", first=0):
    return separator.join(pattern.format(i=i, before=i - 1, even=2 * i) for i in range(first, count))


@shape(100_000)
def in_integers(n):
    return f"select count(*) from t where k in ({listed('{even}', n)})", min(n, ROWS // 2)


@shape(100_000)
def not_in_strings(n):
    values = listed("'s{even}'", n)
    return f"select count(*) from t where s not in ({values})", ROWS - min(n, ROWS // 2)


@shape(100_000)
def in_tuples(n):
    values = listed("({even}, 's{even}')", n)
    return f"select count(*) from t where (k, s) in ({values})", min(n, ROWS // 2)


@shape(100_000)
def in_partitions(n):
    return f"select count(*) from parts where g in ({listed('{even}', n)})", ROWS // 2


@shape(100_000)
def in_across_join(n):
    return f"select count(*) from t a join t b on a.k = b.k where a.k in ({listed('{even}', n)})", min(n, ROWS // 2)


@shape(100_000)
def insert_values(n):
    rows = listed("({i}, 'name {i}', {i}.5, null)", n)
    table = "create temporary table v (a bigint, b string, c decimal(12,2), d date)"
    return f"{table}; insert into v values {rows}; select sum(a) from v", n * (n - 1) // 2


@shape(10_000)
def or_equalities(n):
    return f"select count(*) from t where {listed('k = {even}', n, ' or ')}", min(n, ROWS // 2)


@shape(10_000)
def or_of_ands(n):
    terms = listed("(k = {even} and s = 's{even}')", n, " or ")
    return f"select count(*) from t where {terms}", min(n, ROWS // 2)


@shape(10_000)
def or_ranges_of_partitions(n):
    terms = listed("(g = {even} and k between 0 and {i} + 5000)", n, " or ")
    return f"select count(*) from parts where {terms}", ROWS // 2


@shape(10_000)
def or_across_join(n):
    terms = listed("(a.k = {even} and b.s = 's{even}')", n, " or ")
    return f"select count(*) from t a join t b on a.k = b.k where {terms}", min(n, ROWS // 2)


@shape(10_000)
def or_in_parentheses(n):
    return f"select count(*) from t where {'(' * n}false{listed(' or k = {even})', n, '')}", min(n, ROWS // 2)


@shape(10_000)
def and_terms(n):
    terms = listed("a.k <> {even}", n, " and ")
    return f"select count(*) from t a join t b on a.k = b.k where {terms}", ROWS - min(n, ROWS // 2)


@shape(10_000)
def case_branches(n):
    return f"select sum(case k {listed('when {even} then 1', n, ' ')} end) from t", min(n, ROWS // 2)


@shape(1000)
def union_constants(n):
    return f"select sum(x) from ({listed('select {i} as x', n, ' union all ')}) u", n * (n - 1) // 2


@shape(1000)
def union_scans(n):
    branches = listed("select k, s from t where k = {i}", n, " union all ")
    return f"select count(*) from ({branches}) u join t on u.k = t.k", min(n, ROWS)


@shape(1000)
def union_aggregates(n):
    branches = listed("select g, count(*) as c from t where k = {i} group by g", n, " union all ")
    return f"select sum(c) from ({branches}) u", min(n, ROWS)


@shape(1000)
def union_distinct(n):
    return f"select count(*) from ({listed('select {i} as x', n, ' union ')}) u", n


def wide_table(n, storage):
    return f"""create temporary table w ({listed("c{i} int", n)}) {storage};
        insert into w select {listed("k + {i}", n)} from few;"""


for wide_format in ("textfile", "sequencefile", "rcfile", "avro", "jsonfile", "parquet", "orc"):

    def wide_columns(n, storage=f"stored as {wide_format}"):
        return f"{wide_table(n, storage)} select * from w order by c0 limit 1", listed("{i}", n, "\t")

    SHAPES[f"columns_{wide_format}"] = (wide_columns, 5000)


@shape(5000)
def columns_aggregated(n):
    return f"{wide_table(n, '')} select {listed('min(c{i})', n)} from w", listed("{i}", n, "\t")


@shape(5000)
def columns_as_keys(n):
    columns = listed("c{i}", n)
    query = f"select {columns} from w group by {columns} order by {columns} limit 1"
    return f"{wide_table(n, '')} {query}", listed("{i}", n, "\t")


@shape(5000)
def columns_joined(n):
    query = "select distinct a.* from w a join (select * from w union all select * from w) b on a.c0 = b.c1"
    return f"{wide_table(n, '')} {query} where a.c0 = 1", listed("{i}", n + 1, "\t", first=1)


@shape(5000)
def columns_in_windows(n):
    windows = listed("min(c{i}) over (partition by c0)", n)
    return f"{wide_table(n, '')} select {windows} from w where c0 = 0", listed("{i}", n, "\t")


@shape(5000)
def columns_in_view(n):
    view = f"drop view if exists v; create view v as select {listed('k + {i} as c{i}', n)} from few"
    return f"{view}; create temporary table c as select * from v; select * from c where c0 = 0", listed("{i}", n, "\t")


@shape(60)
def join_chain(n):
    return f"select count(*) from t t0 {listed('join t t{i} on t{i}.k = t{before}.k', n, ' ', first=1)}", ROWS


@shape(60)
def join_star(n):
    joins = listed("join t t{i} on t{i}.k = t0.g + {i}", n, " ", first=1)
    return f"select count(*) from t t0 {joins}", ROWS


@shape(60)
def join_outer(n):
    joins = listed("left join t t{i} on t{i}.k = t{before}.k", n, " ", first=1)
    return f"select count(t{n - 1}.s) from t t0 {joins}", ROWS


@shape(60)
def join_in_where(n):
    conditions = listed("t{i}.s = t{before}.s", n, " and ", first=1)
    return f"select count(*) from {listed('t t{i}', n)} where {conditions} and t0.k < 7", 7


@shape(500)
def common_table_chain(n):
    steps = listed("c{i} as (select k + 1 as k from c{before} where k >= 0)", n + 1, first=1)
    return f"with c0 as (select k from t), {steps} select min(k) from c{n}", n


@shape(200)
def scalar_subqueries(n):
    subqueries = listed("(select max(b.k) + {i} from few b where b.k = a.k)", n)
    return f"select {subqueries} from few a where k = 0", listed("{i}", n, "\t")


@shape(40)
def nested_correlation(n):
    query = "0"
    for i in range(n, 0, -1):
        query = f"(select count(*) from few f{i} where f{i}.k < f{i - 1}.k and {query} >= 0)"
    return f"select sum({query}) from few f0", 3


def cost(warehouse, script):
    """The output, the CPU seconds and the most MiB in memory."""
    with tempfile.NamedTemporaryFile("w") as file:
        file.write(script)
        file.flush()
        command = ["timeout", "20", HQSH, "-S", "--warehouse", warehouse, "-f", file.name]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as process:
            output = process.stdout.read()
            usage = os.wait4(process.pid, 0)[2]
    return output, usage.ru_utime + usage.ru_stime, usage.ru_maxrss >> 10


def main():
    cli = argparse.ArgumentParser(description=__doc__)
    cli.add_argument("patterns", nargs="*", default=["*"], help="globs on the shapes' names")
    cli.add_argument("--times", type=int, default=1, help="multiply the sizes")
    args = cli.parse_args()
    with tempfile.TemporaryDirectory(prefix="hq-test-") as folder:
        warehouse = Path(folder) / "warehouse"
        cost(warehouse, SETUP)
        for name, (make, size) in SHAPES.items():
            if any(fnmatch(name, pattern) for pattern in args.patterns):
                line = f"{name:24}"
                for n in (size * args.times // 4, size * args.times):
                    script, expected = make(n)
                    output, seconds, mebibytes = cost(warehouse, script)
                    line += f"{n:10} {seconds:6.2f} s {mebibytes:5} MiB"
                    line += "" if output == f"{expected}\n" else f" WRONG: {output[:150]!r}"
                print(line, flush=True)


if __name__ == "__main__":
    main()
