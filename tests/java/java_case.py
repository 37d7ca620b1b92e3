"""What the tests of Java share: Hive's jars, and a jar of the classes beside this file."""

import functools
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
sys.path.append(str(ROOT / "tests/server"))

from daemon import HQSH, TIMEOUT_SECONDS, Daemon, temporary_home  # noqa: E402

__all__ = ["HQSH", "TIMEOUT_SECONDS", "Daemon", "temporary_home"]

HIVE_HOME = (ROOT / ".cache/hive").resolve()
SCRIPTS = HERE / "scripts"
# It lives as long as the tests, so that hq compiles its host only once.
SHARED = tempfile.TemporaryDirectory(prefix="hq-test-")


def compile_jar(jar, *sources):
    with tempfile.TemporaryDirectory(prefix="hq-test-") as classes:
        options = ["-J-XX:TieredStopAtLevel=1", "-nowarn", "-proc:none", "--release", "8", "-cp", f"{HIVE_HOME}/lib/*"]
        done = subprocess.run(["javac", *options, "-d", classes, *sources], capture_output=True, text=True, check=False)
        if done.returncode != 0:
            raise AssertionError(done.stderr)
        shutil.move(shutil.make_archive(jar, "zip", classes), jar)
    return jar


@functools.cache
def example_jar():
    repository = f"-Dmaven.repo.local={ROOT / '.cache/jars/maven'}"
    fetch = [ROOT / "tools/hq-fetch-hive-jars", HIVE_HOME]
    subprocess.run(fetch, env=os.environ | {"MAVEN_OPTS": repository}, stdout=subprocess.DEVNULL, check=True)
    sources = [*HERE.glob("classes/*.java"), ROOT / "docs/examples/java/Initials.java"]
    return compile_jar(Path(SHARED.name) / "example.jar", *sources)


def java_environment(home):
    """HQ_TEST_JAVA_HOME and HQ_TEST_HIVE_HOME choose another Java or Hive for the host."""
    (home / "tmp").mkdir(exist_ok=True)
    example_jar()
    return {
        "PATH": os.environ["PATH"],
        "HOME": str(home),
        "TZ": "UTC",
        "TMPDIR": str(home / "tmp"),
        "XDG_CACHE_HOME": SHARED.name,
        "JAVA_HOME": os.environ.get("HQ_TEST_JAVA_HOME", ""),
        "HIVE_HOME": os.environ.get("HQ_TEST_HIVE_HOME", str(HIVE_HOME)),
    }
