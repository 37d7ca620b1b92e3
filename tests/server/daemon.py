"""Starts hqd for a test, on ports that the kernel chooses."""

import os
import re
import signal
import subprocess
import tempfile
import threading
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / os.environ.get("HQ_BUILD", "build")
HQD = BUILD / "hqd"
HQSH = BUILD / "hqsh"
TIMEOUT_SECONDS = 180

PASSWORDS = {"admin": "admin-secret", "alice": "alice-secret", "bob": "bob-secret"}
# As `htpasswd -B -C 4` writes them.
USERS = """\
admin:$2y$04$je/MXPF4TRPSlHaJtAcQtOREdzOJkUSRu4m4M3WqQ9XvkPN16lgEe
alice:$2y$04$NVtUXGO1v65HiSLT91MWCuFEFlzg6M64Q.N2PQGmhTlznWwG9c7UK
bob:$2y$04$xDQ.hpkuUhDtMKOlO6jCmuYS67N3qMjjaZ9toiC8daEDQLzxUCYY2
"""


class Daemon:
    """A running hqd. `services` are among hs2, metastore and web; `ports` maps them to their numbers.

    With `users`, those of PASSWORDS may log in and `admin` is an administrator. Else `password` is that of `hq`.
    """

    def __init__(self, home, services=(), arguments=(), users=False, warehouse=None, environment=None):
        self.home = Path(home)
        self.warehouse = Path(warehouse or self.home / "warehouse")
        self.environment = {"PATH": os.environ["PATH"], "HOME": str(self.home), "TZ": "UTC", **(environment or {})}
        command = [HQD, "--warehouse", self.warehouse, *arguments]
        for service in services:
            command += [f"--{service}-port", "0"]
        if users:
            (self.home / "users").write_text(USERS)
            command += ["--users", self.home / "users", "--admin", "admin"]
        self.log = []
        self._log_changed = threading.Condition()
        self._log_ended = False
        self.process = subprocess.Popen(
            command, cwd="/", env=self.environment, stdin=subprocess.DEVNULL, stderr=subprocess.PIPE
        )
        self._reader = threading.Thread(target=self._read_log, daemon=True)
        self._reader.start()
        try:
            self.await_log(r"^\S+ ready\b")
        except AssertionError:
            self.stop(signal.SIGKILL)
            raise
        listeners = re.findall(r"listening service=(\w+) address=\S+ port=(\d+)", "\n".join(self.log))
        self.ports = {service: int(port) for service, port in listeners}

    def __enter__(self):
        return self

    def __exit__(self, *_):
        if self.process.returncode is None and (status := self.stop()) != 0:
            raise AssertionError(f"hqd ended with status {status}:\n" + "\n".join(self.log[-20:]))

    def _read_log(self):
        with self.process.stderr as lines:
            for line in lines:
                with self._log_changed:
                    self.log.append(line.decode(errors="replace").rstrip("\n"))
                    self._log_changed.notify_all()
        with self._log_changed:
            self._log_ended = True
            self._log_changed.notify_all()

    @property
    def password(self):
        return (self.warehouse / ".hq/password").read_text().strip()

    def await_log(self, pattern):
        """The first line of the log that matches, once there is one."""

        def found():
            return next((line for line in self.log if re.search(pattern, line)), None)

        with self._log_changed:
            self._log_changed.wait_for(lambda: self._log_ended or found(), TIMEOUT_SECONDS)
            if line := found():
                return line
            raise AssertionError(f"hqd did not log {pattern}:\n" + "\n".join(self.log[-20:]))

    def stop(self, how=signal.SIGTERM):
        """Gives the exit status."""
        self.process.send_signal(how)
        try:
            self.process.wait(TIMEOUT_SECONDS)
        except subprocess.TimeoutExpired:
            self.process.kill()
            self.process.wait()
        self._reader.join(TIMEOUT_SECONDS)
        return self.process.returncode

    def hqsh(self, *arguments, stdin=""):
        """Runs hqsh on the daemon's warehouse, as its owner."""
        return subprocess.run(
            [HQSH, "--warehouse", self.warehouse, *arguments],
            cwd=self.home,
            env=self.environment,
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            timeout=TIMEOUT_SECONDS,
            check=False,
        )

    def sql(self, script):
        """What a script prints. It must succeed."""
        done = self.hqsh("-S", "-e", script)
        if done.returncode != 0:
            raise AssertionError(done.stderr)
        return done.stdout


def temporary_home():
    return tempfile.TemporaryDirectory(prefix="hq-test-")


class DaemonCase(unittest.TestCase):
    """The tests of a class share `daemon`, which must stop cleanly after them."""

    services = ()
    arguments = ()
    users = False

    @classmethod
    def setUpClass(cls):
        cls.home = Path(cls.enterClassContext(temporary_home())).resolve()
        cls.daemon = cls.enterClassContext(Daemon(cls.home, cls.services, cls.arguments, cls.users))
