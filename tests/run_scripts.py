#!/usr/bin/env python3
"""Runs tests/scripts/AREA/NAME.hql through hqsh and compares what it prints with NAME.out.

  tests/run_scripts.py                          every script, in every variant
  tests/run_scripts.py joins 'shell/set*'       an area, and a glob on AREA/NAME
  tests/run_scripts.py --update joins/outer     write NAME.out, and show what changed

docs/testing.md says how to write a script.
"""

import argparse
import difflib
import os
import re
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from fnmatch import fnmatch
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SCRIPTS = ROOT / "tests/scripts"
TIME_ZONE = "America/Los_Angeles"
TIMEOUT_SECONDS = 120
VARIANTS = {
    "default": [],
    "unoptimized": ["--hiveconf", "hq.optimizer.disabled=all"],
    "tiny-batches": ["--hiveconf", "hq.batch.rows=3"],
    "shuffle-joins": ["--hiveconf", "hive.auto.convert.join=false"],
    "spilling": ["--hiveconf", "hq.spill.above=1"],
}

# Asking for an unset name prints one line, which marks the output around an unordered statement.
MARK_COMMAND = "set test.unordered;"
MARK_LINE = "test.unordered is undefined"
UNORDERED_STATEMENT = re.compile(r"^-- unordered$(.*?;)(?=[ \t]*(?:--[^\n]*)?$)", re.MULTILINE | re.DOTALL)
VARIANTS_DIRECTIVE = re.compile(r"^-- variants:(.*)$", re.MULTILINE)
COLUMNAR_TABLE = re.compile(r"\b(stored as|fileformat|like file) (parquet|orc)", re.IGNORECASE)
NO_COLUMNAR_MODULE = "This hq was built without Parquet and ORC"
DIAGNOSTIC = ("FAILED: ", "WARNING: ")
DIAGNOSTIC_PLACE = ("  --> ", "   | ")


@dataclass(frozen=True)
class Extra:
    """What hqsh gets besides, to run a script on a cluster."""

    arguments: list = field(default_factory=list)
    environment: dict = field(default_factory=dict)


def read(path):
    return path.read_bytes().decode(errors="surrogateescape")


def write(path, text):
    path.write_bytes(text.encode(errors="surrogateescape"))


def name_of(script):
    return f"{script.parent.name}/{script.stem}"


def find_scripts(patterns):
    def is_wanted(script):
        return any(fnmatch(name_of(script), pattern) or script.parent.name == pattern for pattern in patterns)

    return sorted(filter(is_wanted, SCRIPTS.glob("*/*.hql")))


def variants_of(script):
    directive = VARIANTS_DIRECTIVE.search(read(script))
    if not directive:
        return list(VARIANTS)
    named = directive[1].replace(",", " ").split()
    if unknown := set(named) - set(VARIANTS):
        sys.exit(f"{name_of(script)} names unknown variants: {', '.join(sorted(unknown))}")
    return named


def comparable(output):
    """The output with unordered rows sorted, and diagnostics cut down to their message."""
    lines, unordered_from, in_diagnostic = [], None, False
    for line in output.split("\n"):
        if in_diagnostic and line.startswith(DIAGNOSTIC_PLACE):
            continue
        in_diagnostic = in_diagnostic or line.startswith(DIAGNOSTIC)
        if line != MARK_LINE:
            lines.append(line)
        elif unordered_from is None:
            unordered_from = len(lines)
        else:
            lines[unordered_from:] = sorted(lines[unordered_from:])
            unordered_from = None
    return "\n".join(lines)


def prepare(script, scratch):
    """Copies the script and its area's data, since LOAD DATA moves files and tests may change them."""
    shutil.copytree(script.parent, scratch / "data", ignore=shutil.ignore_patterns("*.out"))
    (scratch / "tmp").mkdir()
    marked = UNORDERED_STATEMENT.sub(rf"{MARK_COMMAND}\1 {MARK_COMMAND}", read(script))
    write(scratch / "data" / script.name, marked)


def output_of(shell, script, variant, extra):
    with tempfile.TemporaryDirectory(prefix="hq-test-") as folder:
        scratch = Path(folder).resolve()
        prepare(script, scratch)
        command = [shell, "-S", "--warehouse", scratch / "warehouse", *VARIANTS[variant], "-f", script.name]
        command += ["--hiveconf", "hive.cli.errors.ignore=true", *extra.arguments]
        command += ["--hivevar", f"data={scratch}/data", "--hivevar", f"tmp={scratch}/tmp"]
        environment = {"PATH": os.environ["PATH"], "HOME": folder, "TZ": TIME_ZONE, "LANG": "C.UTF-8"}
        done = subprocess.run(
            command,
            cwd=scratch / "data",
            env=environment | extra.environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            timeout=TIMEOUT_SECONDS,
            check=False,
        )
    if done.returncode < 0:
        raise subprocess.CalledProcessError(done.returncode, "hqsh", done.stdout)
    return comparable(done.stdout.decode(errors="surrogateescape").replace(str(scratch), "<scratch>"))


def check(shell, script, variant, update=False, extra=None):
    """What is wrong with the script's output, or the empty string; None if this build cannot run it."""
    expected_file = script.with_suffix(".out")
    expected = read(expected_file) if expected_file.exists() else ""
    try:
        actual = output_of(shell, script, variant, extra or Extra())
    except (subprocess.TimeoutExpired, subprocess.CalledProcessError) as error:
        return f"{error}\n{(error.output or b'')[-1000:].decode(errors='replace')}"
    if NO_COLUMNAR_MODULE in actual:
        return None
    if update:
        write(expected_file, actual)
    elif not expected_file.exists():
        return f"{expected_file.name} is missing"
    difference = difflib.unified_diff(expected.split("\n"), actual.split("\n"), "expected", "actual", lineterm="")
    return "\n".join(difference).encode(errors="replace").decode()


def run(shell, scripts, variants, jobs):
    """Prints each failure, and returns how many runs passed, failed and were skipped."""
    runs = [(script, variant) for script in scripts for variant in variants_of(script) if variant in variants]
    failed = skipped = 0
    with ThreadPoolExecutor(jobs) as pool:
        problems = pool.map(lambda one: check(shell, *one), runs)
        for (script, variant), problem in zip(runs, problems, strict=True):
            if problem is None:
                skipped += 1
            elif problem:
                failed += 1
                print(f"FAIL {name_of(script)} [{variant}]\n{problem}\n", flush=True)
    return len(runs) - failed - skipped, failed, skipped


def main():
    cli = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    cli.add_argument("patterns", nargs="*", default=["*"], help="areas, or globs on AREA/NAME")
    cli.add_argument("--shell", type=os.path.abspath, default=ROOT / os.environ.get("HQ_BUILD", "build") / "hqsh")
    cli.add_argument("--update", action="store_true", help="write the expected output first")
    cli.add_argument("--variant", action="append", choices=VARIANTS, help="run only this variant")
    cli.add_argument("-j", "--jobs", type=int, default=os.cpu_count())
    args = cli.parse_intermixed_args()

    scripts = find_scripts(args.patterns)
    if not scripts:
        sys.exit("no script matches")
    if not Path(args.shell).resolve().with_name("libhq_columnar.so").exists():
        print("hqsh was built without Parquet and ORC: leaving out the scripts that store tables so")
        scripts = [script for script in scripts if not COLUMNAR_TABLE.search(read(script))]
    if args.update:
        for script in scripts:
            if change := check(args.shell, script, variants_of(script)[0], update=True):
                print(f"UPDATE {name_of(script)}\n{change}\n")
    passed, failed, skipped = run(args.shell, scripts, args.variant or VARIANTS, args.jobs)
    print(f"{passed} passed, {failed} failed" + (f", {skipped} skipped" if skipped else ""))
    sys.exit(1 if failed else 0)


if __name__ == "__main__":
    main()
