"""Classes that are missing, throw, print, die or hang. One hqd serves most tests, which saves them a JVM each."""

import os
import signal
import subprocess
import time
import unittest
from pathlib import Path

from java_case import HQSH, TIMEOUT_SECONDS, Daemon, compile_jar, example_jar, java_environment, temporary_home

ANSWER = """public class Answer extends org.apache.hadoop.hive.ql.exec.UDF {
  public int evaluate() { return %s; }
  static class Helper { static int get() { return 3; } }
}"""


def wait_until(condition):
    deadline = time.monotonic() + TIMEOUT_SECONDS
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError
        time.sleep(0.02)


def has_ended(process_id):
    try:
        return Path(f"/proc/{process_id}/stat").read_text().rpartition(") ")[2].startswith("Z")
    except (FileNotFoundError, ProcessLookupError):
        return True


class FailureTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.home = Path(cls.enterClassContext(temporary_home())).resolve()
        options = {"users": True, "environment": java_environment(cls.home)}
        cls.daemon = cls.enterClassContext(Daemon(cls.home, ["hs2"], ["--hiveconf", "hq.task.slots=2"], **options))
        (cls.home / "log").mkdir()
        (cls.home / "log/part").write_text("ms=1\n\nms=2 oops\n")
        classes = ("Unruly", "Inspect", "Overloads", "Words", "WeightedMean", "Environment")
        cls.daemon.sql(
            f"add jar {example_jar()};"
            + "".join(f"create function {name} as 'example.{name}';" for name in classes)
            + f"create external table log (ms int) row format serde 'example.Pairs' location '{cls.home}/log'"
        )

    def assert_fails(self, script, pattern, *arguments):
        done = self.daemon.hqsh("-S", *arguments, "-e", script)
        self.assertNotEqual(done.returncode, 0)
        self.assertRegex(done.stderr, pattern)

    def start_waiting(self, name, *arguments):
        """A shell whose statement waits in Java until `flag` is removed, and the process of its JVM."""
        flag = self.home / name
        command = [
            HQSH,
            "-S",
            "--warehouse",
            self.daemon.warehouse,
            *arguments,
            "-e",
            f"select unruly('wait', '{flag}')",
        ]
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True, "cwd": self.home}
        shell = self.enterContext(subprocess.Popen(command, env=self.daemon.environment, **options))
        self.addCleanup(shell.kill)
        wait_until(flag.exists)
        return shell, flag, int(flag.read_text())

    def test_mistakes_are_found_at_analysis(self):
        for statement, pattern in [
            ("create function f as 'example.Missing'", r"example.Missing is not found. ADD JAR"),
            ("add jar hdfs:///f.jar; create function f as 'a.F'", r"is not in hdfs:///f.jar \(not a local file\)"),
            ("create function f as 'java.lang.String'", "java.lang.String is no function"),
            ("create table t (a int) row format serde 'java.lang.String'", "java.lang.String is no SerDe"),
            ("explain select inspect(1, 2)", r"10015\]: The Java class example.Inspect does not take .* one argument"),
            ("explain select words(1)", r"10016\]: .*example.Words does not take the arguments \(int\): words come"),
            ("explain select weightedmean(1)", r"10016\]: .* a value and a weight, please"),
            ("explain select overloads(true, array(1))", r"10014\]: .* Possible choices: .*_FUNC_\(bigint\)"),
            ("explain select reflect('a.B', 'c')", "a.B is not found. ADD JAR"),
            ("explain select reflect('java.io.File', 'roots')", "java.io.File has no public method roots"),
            ("set hq.java.home=/nowhere; explain select inspect(1)", "no java in /nowhere/bin. Install a JDK"),
            ("set hq.java.options=-Xmx1k; explain select * from log", "JVM ended with status 1 .*(?s:.*)heap"),
        ]:
            with self.subTest(statement):
                self.assert_fails(statement, f"FAILED: SemanticException.*{pattern}")

    def test_exception_names_class_and_message(self):
        pattern = r"example.Unruly threw java.lang.IllegalStateException: too bad \(at Unruly.java:\d+\)"
        self.assert_fails("select unruly('throw', 'too bad')", pattern)
        self.assert_fails("select overloads(cast(null as bigint))", "cannot take NULL as argument 1, a Java long")
        self.assert_fails("select * from log", r"In line 3 of .*/log/part: .*Pairs threw .*: no pair: oops")

    def test_added_file_stays_with_its_session(self):
        query = "select environment('file', 'part')"
        self.assertEqual(self.daemon.sql(f"add file log/part; {query}"), "ms=1\n")
        self.assert_fails(query, "FileNotFoundException")

    def test_printing_reaches_only_the_log(self):
        done = self.daemon.hqsh("-S", "--no-daemon", "-e", "set hq.java.log=java.log; select unruly('print', 'x')")
        self.assertEqual((done.returncode, done.stdout, done.stderr), (0, "x-1\n", ""))
        self.assertIn("out x\nerr x\n", (self.home / "java.log").read_text())

    def test_host_is_kept_between_statements(self):
        first, second = self.daemon.sql("select unruly('process', ''); select unruly('process', '')").split()
        self.assertEqual(first, second)

    def test_death_fails_that_statement_only(self):
        shell, flag, _ = self.start_waiting("bystander")
        self.assert_fails("select unruly('exit', '')", "The JVM ended with status 7 while it ran example.Unruly")
        self.assertEqual(self.daemon.sql("select 1"), "1\n")
        flag.unlink()
        self.assertEqual(shell.communicate(timeout=TIMEOUT_SECONDS), ("released\n", ""))

    def test_killed_host_is_replaced(self):
        shell, _, jvm = self.start_waiting("killed")
        os.kill(jvm, signal.SIGKILL)
        self.assertIn("The JVM was ended by signal 9", shell.communicate(timeout=TIMEOUT_SECONDS)[1])
        self.assertEqual(self.daemon.sql("select inspect(1)"), "constant int 1\n")

    def test_cancel_ends_a_hung_host(self):
        shell, _, jvm = self.start_waiting("cancelled")
        shell.send_signal(signal.SIGINT)
        self.assertNotEqual(shell.wait(TIMEOUT_SECONDS), 0)
        wait_until(lambda: has_ended(jvm))

    def test_host_ends_with_hq(self):
        shell, _, jvm = self.start_waiting("orphan", "--no-daemon")
        folder = Path(f"/proc/{jvm}/cwd").resolve()
        shell.kill()
        wait_until(lambda: has_ended(jvm))
        self.assertFalse(folder.parent.exists())

    def test_time_limit_is_for_a_row(self):
        # The first statement starts the JVM, which may take longer than the limit.
        script = f"""select unruly('dawdle', 'warm'); set hq.java.timeout=3;
            select count(unruly('dawdle', s)) from (select explode(split(space(14), ' ')) as s) t;
            select unruly('wait', '{self.home}/hung')"""
        done = self.daemon.hqsh("-S", "-e", script)
        self.assertEqual(done.stdout, "warm\n15\n")
        self.assertIn("example.Unruly has not returned for 3 seconds", done.stderr)

    def test_lack_of_memory(self):
        self.assert_fails(
            "set hq.java.options=-Xmx64m; select unruly('hoard', '')", "OutOfMemoryError.*hq.java.options"
        )

    def test_rebuilt_jar_takes_effect(self):
        source, jar = self.home / "Answer.java", self.home / "answer.jar"
        source.write_text(ANSWER % "1")
        compile_jar(jar, source)
        self.assertEqual(
            self.daemon.sql("create function answer as 'Answer' using jar 'answer.jar'; select answer()"), "1\n"
        )
        source.write_text(ANSWER % "Helper.get()")
        compile_jar(jar, source)
        self.assertEqual(self.daemon.sql("select answer()"), "3\n")
        jar.unlink()
        self.assert_fails("select answer()", r"Answer is not in .*answer.jar \(missing\). ADD JAR")

    def test_remote_users_call_functions_but_name_no_classes(self):
        def remote(user, script):
            url = f"jdbc:hive2://127.0.0.1:{self.daemon.ports['hs2']}/default"
            command = [HQSH, "-S", "-u", url, "-n", user, "-p", f"{user}-secret", "-e", script]
            options = {"capture_output": True, "text": True, "timeout": TIMEOUT_SECONDS}
            return subprocess.run(command, env=self.daemon.environment, check=False, **options)

        self.assertEqual(remote("admin", "grant select on log to user alice").returncode, 0)
        self.assertEqual(remote("alice", "select inspect(2)").stdout, "constant int 2\n")
        for statement in [
            f"add jar {example_jar()}",
            "create temporary function f as 'example.Unruly'",
            "select reflect('java.io.File', 'listRoots')",
            "create table t (a int) row format serde 'example.Pairs'",
            "create table t (a int) tblproperties ('serialization.class' = 'a.B')",
            "select * from log('separator' = ',')",
            "set hq.java.options=-Xmx1g",
        ]:
            with self.subTest(statement):
                self.assertIn("administrator", remote("alice", statement).stderr)
