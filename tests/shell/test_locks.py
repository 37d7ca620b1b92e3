"""Locks between processes."""

import signal
import time

from shell_case import TIMEOUT_SECONDS, ShellCase

IMPATIENT = ("--hiveconf", "hq.lock.wait.seconds=0")


class LockTest(ShellCase):
    def setUp(self):
        super().setUp()
        self.output(
            "-e",
            "create table t (n int) partitioned by (day int);"
            "insert into t partition (day=1) values (1); insert into t partition (day=2) values (2)",
        )

    def hold(self, lock):
        holder = self.start()
        holder.stdin.write(f"lock {lock}; select 'held';\n")
        holder.stdin.flush()
        self.assertEqual(holder.stdout.readline(), "held\n")
        return holder

    def start_waiting(self, statement):
        waiter = self.start("-e", statement)
        end = time.monotonic() + TIMEOUT_SECONDS
        while f"\t{waiter.pid}\t" not in "".join(
            line for line in self.output("-e", "show locks extended").splitlines() if "WAITING" in line
        ):
            self.assertLess(time.monotonic(), end)
        return waiter

    def assert_held_up(self, statement, holder):
        done = self.hqsh(*IMPATIENT, "-e", statement)
        self.assertEqual(done.returncode, 1, statement)
        self.assertRegex(done.stderr, rf"No lock after \d+ s .* by user \S+ in process {holder.pid} .* taken by LOCK")

    def test_an_exclusive_lock_on_a_partition_holds_up_only_its_users(self):
        holder = self.hold("table t partition (day=1) exclusive")
        self.assertEqual(self.output("-e", "show locks"), "default@t@day=1\tEXCLUSIVE\n")
        for statement in [
            "select * from t",
            "insert into t partition (day=1) values (3)",
            "alter table t drop partition (day=1)",
            "alter table t rename to u",
            "truncate table t",
            "drop table t",
            "lock table t shared",
        ]:
            self.assert_held_up(statement, holder)
        others = "insert overwrite table t partition (day=2) select n + 1 from t where day = 2;"
        self.assertEqual(self.output(*IMPATIENT, "-e", others + "select n from t where day = 2"), "3\n")

    def test_a_shared_lock_holds_up_writers_and_no_reader(self):
        holder = self.hold("database default shared")
        for statement in ["insert into t partition (day=3) values (3)", "delete from t", "create table u (n int)"]:
            self.assert_held_up(statement, holder)
        self.assertEqual(self.output(*IMPATIENT, "-e", "lock table t shared; select sum(n) from t"), "3\n")

    def test_another_session_cannot_unlock(self):
        self.hold("table t shared")
        self.assertIn("default@t is not locked by this session", self.hqsh("-e", "unlock table t").stderr)

    def test_a_dead_holder_releases(self):
        holder = self.hold("table t exclusive")
        waiter = self.start_waiting("select sum(n) from t")
        holder.kill()
        self.assertEqual(waiter.communicate(timeout=TIMEOUT_SECONDS), ("3\n", ""))
        self.assertEqual(self.output("-e", "show locks extended"), "")

    def test_a_waiter_stops_at_ctrl_c_and_then_holds_up_nobody(self):
        holder = self.hold("table t shared")
        waiter = self.start_waiting("lock table t exclusive")
        self.assert_held_up("select * from t", holder)
        waiter.send_signal(signal.SIGINT)
        self.assertEqual(waiter.wait(TIMEOUT_SECONDS), 128 + signal.SIGINT)
        self.assertEqual(self.output(*IMPATIENT, "-e", "select sum(n) from t"), "3\n")
