"""hqsh with hqd: through the warehouse's socket, and by URL."""

import os
import re
import shutil
import signal
import subprocess
import unittest
from pathlib import Path

from clients import ENDLESS_QUERY, make_certificate, numbers
from daemon import HQSH, TIMEOUT_SECONDS, Daemon, DaemonCase, temporary_home

SCRIPT = """\
set;
create table t (a int, b string) row format delimited fields terminated by ',';
load data local inpath 'in/rows.csv' into table t;
select * from t;
describe t;
select '${env:FLAVOUR}', '${system:user.dir}', '${v}', '${undefined}', current_user();
set env:FLAVOUR;
insert overwrite local directory 'out' select * from t;
dfs -cat out/*;
dfs -put in/rows.csv copy.csv;
add file in/upper.sh;
select transform(b) using 'sh upper.sh' from t;
select transform(1) using 'shout';
source in/${v}.hql;
!cat copy.csv;
select array(1.5, null), map('k', date '2024-03-05'), unhex('41'), null, 'NULL', 1e10, '';
select count(*) from t where nothing;
select 'not reached';
"""


class SocketTest(unittest.TestCase):
    def setUp(self):
        self.home = Path(self.enterContext(temporary_home())).resolve()
        self.environment = {"PATH": os.environ["PATH"], "HOME": str(self.home), "TZ": "UTC"}

    def command(self, *arguments):
        return [HQSH, "-S", "--warehouse", "warehouse", *arguments]

    def run_shell(self, *arguments, environment=None, cwd=None, **options):
        environment = self.environment | (environment or {})
        options |= {"capture_output": True, "text": True, "timeout": TIMEOUT_SECONDS, "cwd": cwd or self.home}
        done = subprocess.run(self.command(*arguments), env=environment, check=False, **options)
        return done.returncode, done.stdout, done.stderr

    def run_job(self, job, *arguments):
        """What the script prints, and the files that it leaves."""
        (job / "in").mkdir()
        (job / "in/rows.csv").write_text("1,one\nx,two\n")
        (job / "in/upper.sh").write_text('tr a-z A-Z; echo "$FLAVOUR"\n')
        (job / "in/more.hql").write_text("select 'sourced';\n")
        (job / "in/shout").write_text("#!/bin/sh\necho found on the path\n")
        (job / "in/shout").chmod(0o755)
        (job / "job.hql").write_text(SCRIPT)
        environment = {"FLAVOUR": "mint", "PATH": f"{job}/in:{os.environ['PATH']}"}
        arguments += ("-f", "job.hql", "--hivevar", "v=more", "--hiveconf", "hive.cli.print.header=true")
        outcome = self.run_shell(*arguments, environment=environment, cwd=job)
        files = [path for path in job.rglob("*") if path.is_file() and ".hq" not in path.parts]
        return outcome, {path: (path.read_bytes(), path.stat().st_mode) for path in files}

    def test_a_script_does_the_same_with_hqd(self):
        job = self.home / "job"
        for output_format in ("tsv", "csv", "json", "table"):
            job.mkdir()
            alone = self.run_job(job, "--outputformat", output_format)
            shutil.rmtree(job)
            own = {
                "environment": {"FLAVOUR": "hqd's"},
                "arguments": ["--hiveconf", "hive.strict.checks.type.safety=false"],
            }
            with Daemon(self.home, warehouse=job / "warehouse", **own) as daemon:
                self.assertEqual(self.run_job(job, "--outputformat", output_format), alone)
                daemon.await_log("from=socket .*state=failed .*where nothing")
            shutil.rmtree(job)
            (status, output, errors), _ = alone
            self.assertEqual(status, 1)
            self.assertRegex(output, "(?s)mint.*TWO.*found on the path.*sourced")
            self.assertRegex(errors, "(?s)WARNING.*Error 10004")

    def test_a_stale_socket(self):
        daemon = self.enterContext(Daemon(self.home))
        daemon.stop(signal.SIGKILL)
        self.assertTrue((daemon.warehouse / ".hq/hqd.sock").is_socket())
        self.assertEqual(self.run_shell("-e", "select 1"), (0, "1\n", ""))
        daemon = self.enterContext(Daemon(self.home))
        self.assertEqual(self.run_shell("-e", "select 2"), (0, "2\n", ""))
        daemon.await_log('text="select 2"')

    def test_a_long_warehouse_path(self):
        daemon = self.enterContext(Daemon(self.home, warehouse=self.home / ("w" * 200) / ("h" * 200)))
        self.assertEqual(daemon.sql("select 1"), "1\n")
        daemon.await_log("from=socket")
        self.assertEqual((daemon.warehouse / ".hq/hqd.sock").stat().st_mode & 0o777, 0o600)

    def test_a_shell_that_differs_runs_by_itself(self):
        with Daemon(self.home) as daemon:
            in_tokyo = self.run_shell(
                "-e",
                "select cast(timestamplocaltz '1970-01-01 00:00:00 UTC' as timestamp)",
                environment={"TZ": "Asia/Tokyo"},
            )
            self.assertEqual(in_tokyo, (0, "1970-01-01 09:00:00\n", ""))
            self.run_shell("-e", "insert overwrite local directory 'out' select 1", umask=0o057)
            self.assertEqual((self.home / "out/000000_0").stat().st_mode & 0o077, 0o020)
            self.assertEqual(self.run_shell("--no-daemon", "-e", "select 1"), (0, "1\n", ""))
        self.assertEqual(re.findall(r"differ in: (\w+)", "".join(daemon.log)), ["TZ", "Umask"])
        self.assertNotIn(" statement ", "".join(daemon.log))

    def start_endless(self):
        """A shell whose second statement has begun."""
        os.mkfifo(self.home / "begun")
        endless = ENDLESS_QUERY.replace("sleep 600", f'sh -c "echo >{self.home}/begun; exec sleep 600"')
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        command = self.command("-e", f"select 1; {endless}; select 2")
        shell = self.enterContext(subprocess.Popen(command, cwd=self.home, env=self.environment, **pipes))
        self.addCleanup(shell.kill)
        subprocess.run(["cat", self.home / "begun"], capture_output=True, check=True, timeout=TIMEOUT_SECONDS)
        return shell

    def test_a_signal_cancels_the_statement(self):
        daemon = self.enterContext(Daemon(self.home))
        shell = self.start_endless()
        shell.terminate()
        self.assertEqual(shell.communicate(timeout=TIMEOUT_SECONDS)[0], "1\n")
        self.assertEqual(shell.returncode, 128 + signal.SIGTERM)
        daemon.await_log("state=cancelled")

    def test_a_killed_shell_leaves_nothing_running(self):
        daemon = self.enterContext(Daemon(self.home))
        self.start_endless().kill()
        daemon.await_log("state=cancelled")

    def test_the_script_fails_when_hqd_stops(self):
        with Daemon(self.home):
            shell = self.start_endless()
        output, errors = shell.communicate(timeout=TIMEOUT_SECONDS)
        self.assertEqual((shell.returncode, output), (1, "1\n"))
        self.assertEqual(errors.count("FAILED"), 1, errors)


class UrlTest(DaemonCase):
    services = ("hs2",)
    users = True

    def shell(self, options, *arguments, daemon=None):
        url = f"jdbc:hive2://127.0.0.1:{(daemon or self.daemon).ports['hs2']}{options}"
        settings = {"capture_output": True, "text": True, "timeout": TIMEOUT_SECONDS, "stdin": subprocess.DEVNULL}
        environment = self.daemon.environment
        return subprocess.run([HQSH, "-S", "-u", url, *arguments], env=environment, check=False, **settings)

    def assert_fails(self, status, message, done):
        self.assertEqual((done.returncode, done.stdout), (status, ""), done.stderr)
        self.assertIn(message, done.stderr)

    def test_both_transports(self):
        self.daemon.sql("create database shop")
        (self.home / "password").write_text("alice-secret\n")
        script = f"select current_user() u, current_database() d, ${{a}} + ${{b}} n; select n from ({numbers(9000)}) t"
        for transport in ("", ";transportMode=http;httpPath=cliservice"):
            options = f"/shop{transport}?hive.cli.print.header=true#a=1"
            done = self.shell(options, "-n", "alice", "-w", self.home / "password", "-d", "b=2", "-e", script)
            expected = "u\td\tn\nalice\tshop\t3\nn\n" + "".join(f"{n}\n" for n in range(9000))
            self.assertEqual((done.returncode, done.stderr, done.stdout), (0, "", expected))
        self.assertFalse((self.home / ".local").exists())

    def test_an_error_has_its_place(self):
        done = self.shell(";user=bob;password=bob-secret", "-e", "select 1,\n  nothing")
        self.assert_fails(1, "[Error 10004]", done)
        self.assertEqual(done.stderr, self.daemon.hqsh("-S", "-e", "select 1,\n  nothing").stderr)

    def test_refusals(self):
        for transport in ("", ";transportMode=http"):
            self.assert_fails(1, "wrong user or password", self.shell(transport, "-n", "bob", "-p", "guess"))
        login = ("-n", "bob", "-p", "bob-secret")
        self.assert_fails(1, "nowhere", self.shell("/nowhere", *login))
        self.assert_fails(2, "password", self.shell("", "-n", "bob"))
        self.assert_fails(2, "option principal is not supported", self.shell(";principal=hive/_HOST", *login))
        self.assert_fails(2, "HOST:PORT", self.shell("x", *login))
        self.assert_fails(2, "cannot be given together", self.shell("", *login, "--warehouse", self.home / "w"))

    def test_tls(self):
        home = Path(self.enterContext(temporary_home()))
        (certificate, key), (stranger, _) = make_certificate(home), make_certificate(home, "stranger")
        daemon = self.enterContext(Daemon(home, ["hs2"], ["--tls-certificate", certificate, "--tls-key", key]))
        arguments = ("-p", daemon.password, "-e", "select 1")
        for transport in ("", ";transportMode=http"):
            done = self.shell(f"{transport};ssl=true;sslTrustStore={certificate}", *arguments, daemon=daemon)
            self.assertEqual((done.stdout, done.stderr), ("1\n", ""))
        self.assert_fails(
            1, "not trusted", self.shell(f";ssl=true;sslTrustStore={stranger}", *arguments, daemon=daemon)
        )
        self.assert_fails(1, "not trusted", self.shell(";ssl=true", *arguments, daemon=daemon))
        self.assert_fails(1, "Cannot open a session", self.shell("", *arguments, daemon=daemon))
