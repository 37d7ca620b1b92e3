"""The checks that every installation of hq must pass, wherever it came from."""

import http.client
import os
import re
import subprocess
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
TIMEOUT_SECONDS = 600
PROGRAMS = ("hqsh", "hqd")
# In a mount namespace of its own, an empty file system lies over each folder up to `--`.
HIDE = 'while [ "$1" != -- ]; do mount -t tmpfs none "$1" || exit; shift; done; shift; exec "$@"'


def output_of(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, timeout=TIMEOUT_SECONDS, check=False, **options)
    if done.returncode != 0:
        raise AssertionError(f"{command} ended with status {done.returncode}:\n{done.stdout[-3000:]}{done.stderr}")
    return done.stdout


def without_checkout():
    """The start of a command line that cannot see the checkout; empty where the kernel forbids that."""
    folders = [str(folder) for folder in ((ROOT / ".cache/arrow").resolve(), ROOT) if folder.exists()]
    start = ["unshare", "--user", "--map-root-user", "--mount", "sh", "-c", HIDE, "sh", *folders, "--"]
    return start if subprocess.run([*start, "true"], capture_output=True, check=False).returncode == 0 else []


class InstallationChecks:
    """For a TestCase that has `prefix`, and `has_formats` if the build has Parquet and ORC."""

    has_formats = True

    def setUp(self):
        self.home = Path(self.enterContext(tempfile.TemporaryDirectory(prefix="hq-test-")))
        self.environment = {"PATH": "/usr/bin:/bin", "HOME": str(self.home), "LC_ALL": "C.UTF-8"}
        self.options = {"cwd": self.prefix / "share/doc/hq", "env": self.environment}
        self.hiding = without_checkout()

    def command(self, program, *arguments):
        return [*self.hiding, self.prefix / "bin" / program, "--warehouse", self.home / "warehouse", *arguments]

    def run_example(self):
        report = output_of(*self.command("hqsh", "-f", "docs/examples/daily_revenue.hql"), **self.options)
        self.assertEqual(
            report.splitlines()[:2], ["day\tcity\torders\trevenue\tplace", "2024-03-01\tOslo\t2\t30.75\t1"]
        )
        if self.has_formats:
            sums = output_of(*self.command("hqsh", "-f", "docs/examples/to_parquet.hql"), **self.options)
            self.assertEqual(sums, "2024-03-01\t43.00\n2024-03-02\t51.50\n")
            self.assertEqual(next(self.home.glob("warehouse/shop.db/revenue_parquet/0*")).read_bytes()[:4], b"PAR1")

    def test_hqsh_runs_the_example(self):
        self.run_example()

    def test_its_worker_runs_on_spark(self):
        if not self.has_formats:
            self.skipTest("needs Parquet")
        (spark,) = ROOT.glob(".cache/spark/lib/python*/site-packages/pyspark")
        self.hiding = []
        self.environment |= {"SPARK_HOME": str(spark), "SPARK_LOCAL_IP": "127.0.0.1", "PATH": os.environ["PATH"]}
        script = """set hq.execution.engine=spark; set spark.master=local; set hq.spark.min.input.bytes=0;
            set spark.ui.enabled=false; create table t stored as parquet as select 6 as n; select sum(n) from t"""
        self.assertEqual(output_of(*self.command("hqsh", "-e", script), **self.options), "6\n")

    def test_hqd_runs_the_example_and_serves_the_page(self):
        with subprocess.Popen(
            self.command("hqd", "--web-port", "0"), stderr=subprocess.PIPE, text=True, **self.options
        ) as hqd:
            try:
                port = next(found[1] for line in hqd.stderr if (found := re.search(r"service=web .* port=(\d+)", line)))
                next(line for line in hqd.stderr if " ready" in line)
                # hqd takes only the statements of a shell that sees the same files.
                if self.hiding:
                    self.hiding = [
                        "nsenter",
                        f"--target={hqd.pid}",
                        "--user",
                        "--mount",
                        "--preserve-credentials",
                        "--wd",
                    ]
                self.run_example()
                page = http.client.HTTPConnection("127.0.0.1", int(port), timeout=TIMEOUT_SECONDS)
                self.addCleanup(page.close)
                page.request("GET", "/")
                self.assertIn(b"<title>hq</title>", page.getresponse().read())
            finally:
                hqd.terminate()
            self.assertIn("INSERT OVERWRITE TABLE daily_revenue", hqd.stderr.read())
        self.assertEqual(hqd.returncode, 0)

    def test_libraries_come_from_the_installation_or_the_system(self):
        programs = [self.prefix / "lib/hq/hq-worker", *(self.prefix / "bin" / name for name in PROGRAMS)]
        for binary in [*programs, *self.prefix.glob("lib/**/libhq*.so")]:
            listing = output_of("ldd", binary, env=self.environment)
            for path in re.findall(r"=> (.+?)(?: \(0x.*)?$", listing, re.MULTILINE):
                self.assertTrue(path.startswith((str(self.prefix), "/lib/", "/usr/lib/")), f"{binary} needs {path}")
            for folders in re.findall(r"\(R(?:UN)?PATH\).*\[(.*)\]", output_of("readelf", "--dynamic", binary)):
                self.assertEqual([one for one in folders.split(":") if not one.startswith("$ORIGIN")], [], binary)

    def test_it_has_headers_unit_and_licences(self):
        names = ["include/hq/engine.hpp", "lib/pkgconfig/hq.pc", "lib/systemd/system/hqd.service"]
        names += ["bin/hq-fetch-hive-jars", "share/doc/hq/licenses/debian/libssl-dev"]
        if (self.prefix / "lib/hq/liborc.so").exists():
            names += [f"share/doc/hq/licenses/{name}" for name in ("libparquet/LICENSE.txt", "orc/LICENSE")]
        self.assertEqual([name for name in names if not (self.prefix / name).is_file()], [])

    def example_program(self, name, *libraries):
        """A command that runs one of the examples of embedding, built as its comment says."""
        # pkg-config's output cannot carry a space.
        (self.home / "prefix").symlink_to(self.prefix)
        environment = self.environment | {"PKG_CONFIG_PATH": str(self.home / "prefix/lib/pkgconfig")}
        flags = output_of("pkg-config", "--cflags", "--libs", "hq", env=environment).split()
        compiler = ["g++", "-std=c++20", "-Wall", "-Werror", f"docs/examples/embedding/{name}.cc"]
        output_of(*self.hiding, *compiler, *flags, *libraries, "-o", self.home / name, **self.options)
        return [*self.hiding, self.home / name, self.home / "warehouse"]

    def test_a_program_embeds_the_library(self):
        if not self.has_formats:
            self.skipTest("needs Parquet")
        self.assertEqual(output_of(*self.example_program("first_query"), **self.options), "L'Aquila 3\nOslo 5\n")

    def test_a_service_embeds_it_in_its_own_actor_system(self):
        requests = "add Oslo 12.50\nadd Oslo 3\nadd o'; 1\ntotal Oslo\nreport\n"
        answers = output_of(*self.example_program("order_service", "-lcaf_core"), input=requests, **self.options)
        self.assertEqual(answers, "done\ndone\ndone\n15.50\nOslo 2 15.50\no'; 1 1.00\n")

    def complete(self, *words):
        script = 'source "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); "_$1"; echo "${COMPREPLY[*]}"'
        file = self.prefix / "share/bash-completion/completions" / words[0]
        return output_of("bash", "-c", script, file, *words, **self.options).split()

    def test_manuals_and_completion_have_every_option(self):
        for program in PROGRAMS:
            listed = output_of(self.prefix / "bin" / program, "--help")
            flags = sorted(re.findall(r"(?:^ {2}|^ {6}|(?<=^ {2}-., ))(--?[\w-]+)", listed, re.MULTILINE))
            self.assertIn("--warehouse", flags)
            self.assertEqual(sorted(self.complete(program, "-")), flags)
            source = output_of("zcat", self.prefix / f"share/man/man1/{program}.1.gz")
            render = "groff -man -ww -Tascii -P-cbou -rLL=200n 2>&1"
            manual = output_of("sh", "-c", render, input=source)
            self.assertNotIn("warning", manual.split("NAME")[0])
            zsh = (self.prefix / f"share/zsh/vendor-completions/_{program}").read_text()
            fish = (self.prefix / f"share/fish/vendor_completions.d/{program}.fish").read_text()
            for flag in flags:
                self.assertRegex(manual.split("\nOPTIONS")[1], rf"\n {{7}}(-., )?{flag}\b")
                self.assertRegex(zsh, rf"{flag}[=+]?\[")
                self.assertRegex(fish, rf" -[sl] {flag.lstrip('-')} ")

    def test_completion_knows_the_arguments(self):
        self.assertEqual(self.complete("hqsh", "--outputformat", "t"), ["tsv", "table"])
        self.assertEqual(self.complete("hqsh", "--outputformat", "=", "j"), ["json"])
        self.assertEqual(self.complete("hqsh", "-f", "docs/examples/to_"), ["docs/examples/to_parquet.hql"])
        self.assertEqual(self.complete("hqd", "--warehouse", "docs/e"), ["docs/examples"])
        self.assertEqual(self.complete("hqd", "--web-port", ""), [])
