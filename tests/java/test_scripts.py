"""Runs the scripts of Java classes, in hqsh and in hqd."""

import shutil
import subprocess
import unittest
from pathlib import Path

from java_case import HIVE_HOME, HQSH, SCRIPTS, TIMEOUT_SECONDS, Daemon, example_jar, java_environment, temporary_home


class ScriptTest(unittest.TestCase):
    maxDiff = None

    def setUp(self):
        self.home = Path(self.enterContext(temporary_home())).resolve()
        self.environment = java_environment(self.home)
        shutil.copytree(SCRIPTS, self.home, dirs_exist_ok=True)

    def check(self, name, *arguments):
        variables = ["-d", f"jar={example_jar()}", "-d", f"contrib={HIVE_HOME}/lib/hive-contrib-3.1.3.jar"]
        done = subprocess.run(
            [HQSH, "-S", "--warehouse", self.home / "warehouse", *variables, *arguments, "-f", f"{name}.hql"],
            cwd=self.home,
            env=self.environment,
            capture_output=True,
            encoding="utf-8",
            timeout=TIMEOUT_SECONDS,
            check=False,
        )
        self.assertEqual((done.returncode, done.stderr), (0, ""))
        self.assertEqual(done.stdout, (SCRIPTS / f"{name}.out").read_text(encoding="utf-8"))

    def test_five_kinds(self):
        self.check("five_kinds")
        self.assertEqual(list((self.home / "tmp").iterdir()), [])

    def test_five_kinds_in_hqd_with_tiny_batches(self):
        with Daemon(self.home, environment=self.environment) as daemon:
            self.check("five_kinds", "--hiveconf", "hq.batch.rows=3", "--hiveconf", "hq.optimizer.disabled=all")
            daemon.await_log("initials")

    def test_published_classes_answer_as_in_hive(self):
        self.check("published")

    def test_details(self):
        self.check("details", "--hiveconf", "hq.task.slots=3")
