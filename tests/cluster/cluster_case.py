import os
import subprocess
import tempfile
import unittest
from pathlib import Path

from servers import ROOT, as_options, base_environment

HQSH = ROOT / os.environ.get("HQ_BUILD", "build") / "hqsh"
TIMEOUT_SECONDS = 600


def numbers(count):
    """A table of one column, `n`, that counts from 0."""
    return f"(select posexplode(split(space({count - 1}), ' ')) as (n, blank)) numbers"


class ClusterCase(unittest.TestCase):
    """Each test has a warehouse of its own. hqsh gets `settings` and `environment`."""

    @classmethod
    def setUpClass(cls):
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory(prefix="hq-cluster-"))).resolve()

    def setUp(self):
        self.home = self.folder / self._testMethodName
        self.home.mkdir()
        self.settings = {}
        self.environment = base_environment(self.home)

    def start(self, *arguments, settings=None, environment=None, warehouse="warehouse", **streams):
        options = as_options(self.settings | (settings or {}))
        command = [HQSH, "-S", "--warehouse", self.home / warehouse, *options, *arguments]
        streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | streams
        process = subprocess.Popen(command, cwd=ROOT, env=self.environment | (environment or {}), text=True, **streams)
        self.addCleanup(process.kill)
        return process

    def attempt(self, *arguments, **options):
        """Status, output and errors."""
        process = self.start(*arguments, **options)
        output, errors = process.communicate(timeout=TIMEOUT_SECONDS)
        return process.returncode, output, errors

    def output(self, *arguments, **options):
        status, output, errors = self.attempt(*arguments, **options)
        self.assertEqual((status, errors), (0, ""))
        return output

    def sql(self, script, **options):
        return self.output("-e", script, **options)

    def failure(self, script, **options):
        status, _, errors = self.attempt("-e", script, **options)
        self.assertGreater(status, 0, errors)
        return errors

    def example_output(self, **options):
        jobs = ("daily_revenue.hql", "to_parquet.hql")
        return "".join(self.output("-f", f"docs/examples/{job}", **options) for job in jobs)
