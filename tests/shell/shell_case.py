"""What the tests of hqsh as a process share: a home folder and a warehouse of their own."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / os.environ.get("HQ_BUILD", "build")
HQSH = BUILD / "hqsh"
# tools/sanitize sets this. Its programs are far slower, and reserve terabytes of addresses.
SANITIZED = "HQ_SANITIZER" in os.environ
TIMEOUT_SECONDS = 600 if SANITIZED else 60


class ShellCase(unittest.TestCase):
    def setUp(self):
        self.home = Path(self.enterContext(tempfile.TemporaryDirectory(prefix="hq-test-"))).resolve()
        self.environment = {"PATH": os.environ["PATH"], "HOME": str(self.home), "TZ": "UTC", "TERM": "xterm"}
        self.command = [HQSH, "--warehouse", self.home / "warehouse"]

    def write(self, name, text):
        path = self.home / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode())
        return path

    def hqsh(self, *arguments, stdin="", cwd=None):
        return subprocess.run(
            [*self.command, *arguments],
            cwd=cwd or self.home,
            env=self.environment,
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            timeout=TIMEOUT_SECONDS,
            check=False,
        )

    def output(self, *arguments, **options):
        """What a silent run prints. It must succeed without a warning."""
        done = self.hqsh("-S", *arguments, **options)
        self.assertEqual((done.returncode, done.stderr), (0, ""))
        return done.stdout

    def start(self, *arguments):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        command = [*self.command, "-S", *arguments]
        process = self.enterContext(subprocess.Popen(command, cwd=self.home, env=self.environment, text=True, **pipes))
        self.addCleanup(process.kill)
        return process
