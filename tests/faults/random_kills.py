#!/usr/bin/env python3
"""Kills writers and readers of one warehouse at random, and checks that no acknowledged row is lost or doubled
and that no reader sees a part of a write."""

import argparse
import contextlib
import itertools
import os
import random
import subprocess
import sys
import tempfile
import threading
import time
from collections import Counter
from pathlib import Path

HQSH = Path(os.environ.get("HQ_BUILD", Path(__file__).resolve().parents[2] / "build")) / "hqsh"
WRITERS = READERS = 4
ACCOUNTS = 6
# A batch is three rows in three partitions of `events`, and the same in `mirror`, all from one statement.
BATCH_ROWS = 6

SET_UP = f"""
create table events (batch int) partitioned by (part int);
create table mirror (batch int);
create table accounts (balance int) partitioned by (id int);
insert into accounts partition (id) values {", ".join(f"(100, {n})" for n in range(ACCOUNTS))};
create table counter as select 0 as n;
"""
BATCHES = "select batch, count(*) from (select batch from events union all select batch from mirror) t group by batch"


class Killed(Exception):
    pass


class Shell:
    """One hqsh that is fed a statement at a time, and started again after each kill."""

    def __init__(self, command):
        self.command = command
        self.process = None
        self.is_busy = False

    def run(self, statement):
        """The rows. Returns as soon as hqsh has said that the statement is done."""
        if self.process is None:
            pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
            self.process = subprocess.Popen(self.command, text=True, **pipes)
        self.is_busy = True
        lines = []
        with contextlib.suppress(BrokenPipeError):
            self.process.stdin.write(statement + ";\n")
            self.process.stdin.flush()
        for line in self.process.stdout:
            if line.startswith("Time taken"):
                self.is_busy = False
                return [tuple(map(int, row.split())) for row in lines if row != "OK\n"]
            lines.append(line)
        self.is_busy = False
        status = self.close()
        if status != -9 or any(line.startswith("FAILED") for line in lines):
            raise AssertionError(f"{statement}: hqsh ended with {status}: {''.join(lines[-5:])}")
        raise Killed

    def kill(self):
        process = self.process
        if process is not None and self.is_busy:
            process.kill()

    def close(self):
        process, self.process = self.process, None
        if process is None:
            return 0
        with contextlib.suppress(BrokenPipeError):
            process.stdin.close()
        status = process.wait()
        process.stdout.close()
        return status


class Trial:
    def __init__(self, warehouse):
        self.warehouse = warehouse
        self.command = [HQSH, "--warehouse", warehouse, "--hiveconf", "hive.exec.dynamic.partition.mode=nonstrict"]
        self.lock = threading.Lock()
        self.stop = threading.Event()
        self.batch_numbers = itertools.count()
        self.acknowledged = set()
        self.counts = Counter()
        self.failures = []

    def count(self, what):
        with self.lock:
            self.counts[what] += 1

    def append(self, shell, rng):
        batch = next(self.batch_numbers)
        parts = rng.sample(range(4 + min(batch // 10, 20)), 3)
        shell.run(
            f"from (select explode(array({parts[0]}, {parts[1]}, {parts[2]})) as part) parts "
            f"insert into events partition (part) select {batch}, part insert into mirror select {batch}"
        )
        with self.lock:
            self.acknowledged.add(batch)

    def compact(self, shell, rng):
        part = rng.randrange(4)
        statements = [
            "insert overwrite table mirror select * from mirror",
            "insert overwrite table events partition (part) select * from events",
            f"insert overwrite table events partition (part={part}) select batch from events where part = {part}",
            "alter table mirror concatenate",
        ]
        shell.run(rng.choice(statements))

    def transfer(self, shell, rng):
        payer, payee = rng.sample(range(ACCOUNTS), 2)
        balance = f"balance + if(id = {payer}, -7, 7)"
        statements = [
            f"insert overwrite table accounts partition (id) select {balance}, id from accounts "
            f"where id in ({payer}, {payee})",
            f"update accounts set balance = {balance} where id in ({payer}, {payee})",
        ]
        shell.run(rng.choice(statements))

    def increment(self, shell, rng):
        self.count("increments tried")
        shell.run(
            rng.choice(["insert overwrite table counter select n + 1 from counter", "update counter set n = n + 1"])
        )
        self.count("increments acknowledged")

    def copy(self, shell, rng):
        name = f"copy_{threading.current_thread().name}"
        shell.run(f"drop table if exists {name} {rng.choice(['', 'purge'])}")
        shell.run(f"create table {name} as select * from accounts")
        self.check_accounts(shell.run(f"select balance from {name}"))

    def write(self, shell, rng):
        rng.choice([self.append] * 4 + [self.compact, self.transfer, self.increment, self.copy])(shell, rng)
        self.count("writes")

    def read(self, shell, rng):
        rng.choice([self.read_batches, self.read_batches, self.read_accounts, self.read_counter])(shell)
        self.count("reads")

    def read_batches(self, shell):
        with self.lock:
            due = set(self.acknowledged)
        rows = dict(shell.run(BATCHES))
        torn = {batch: count for batch, count in rows.items() if count != BATCH_ROWS}
        assert not torn, f"batches with another number of rows than {BATCH_ROWS}: {torn}"
        assert due <= rows.keys(), f"acknowledged batches are lost: {due - rows.keys()}"

    def read_accounts(self, shell):
        self.check_accounts(shell.run("select balance from accounts"))

    def check_accounts(self, rows):
        assert len(rows) == ACCOUNTS, f"accounts are torn: {rows}"
        assert sum(balance for (balance,) in rows) == 100 * ACCOUNTS, f"accounts are torn: {rows}"

    def read_counter(self, shell):
        least = self.counts["increments acknowledged"]
        rows = shell.run("select n from counter")
        most = self.counts["increments tried"]
        assert len(rows) == 1, f"the counter has the rows {rows}"
        assert least <= rows[0][0] <= most, f"the counter is {rows[0][0]}, not from {least} to {most}"

    def work(self, shell, action, rng):
        try:
            while not self.stop.is_set():
                try:
                    action(shell, rng)
                except Killed:
                    self.count("kills")
        except Exception as failure:
            self.failures.append(failure)
            self.stop.set()
        finally:
            shell.close()

    def run(self, kills, seed):
        subprocess.run([*self.command, "-S", "-e", SET_UP], check=True)
        rng = random.Random(seed)
        actions = [self.write] * WRITERS + [self.read] * READERS
        shells = [Shell(self.command) for _ in actions]
        threads = [
            threading.Thread(target=self.work, args=(shell, action, random.Random(rng.random())), name=str(number))
            for number, (shell, action) in enumerate(zip(shells, actions, strict=True))
        ]
        for thread in threads:
            thread.start()
        try:
            # Writes set the pace, so that a slow machine gets as much done between kills.
            while self.counts["kills"] < kills and not self.stop.is_set():
                due = self.counts["writes"] + rng.randrange(4)
                while self.counts["writes"] < due and not self.stop.wait(0.005):
                    pass
                time.sleep(rng.uniform(0, 0.02))
                rng.choices(shells, weights=[3] * WRITERS + [1] * READERS)[0].kill()
        finally:
            self.stop.set()
            for thread in threads:
                thread.join()
        if self.failures:
            raise self.failures[0]
        self.check_end()

    def check_end(self):
        shell = Shell(self.command)
        try:
            for check in (self.read_batches, self.read_accounts, self.read_counter):
                check(shell)
        finally:
            shell.close()
        problems = subprocess.check_output([*self.command, "-S", "-e", "check catalog; show locks extended"], text=True)
        assert not problems, problems
        leftovers = [*self.warehouse.rglob(".hq-*"), *self.warehouse.glob(".hq/scratch/*")]
        assert not leftovers, f"left over: {leftovers}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=60)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="hq-kills-") as folder:
        trial = Trial(Path(folder) / "warehouse")
        trial.run(arguments.kills, arguments.seed)
    counts = trial.counts
    print(
        f"{counts['kills']} kills, {counts['writes']} writes, {counts['reads']} reads, "
        f"{len(trial.acknowledged)} acknowledged batches: none lost, no torn read"
    )


if __name__ == "__main__":
    sys.exit(main())
