"""Fetches Java libraries with Maven, once, into .cache/jars."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path

CACHE = Path(__file__).resolve().parents[2] / ".cache/jars"
COPY_GOAL = "org.apache.maven.plugins:maven-dependency-plugin:3.6.1:copy"


def jar(coordinates):
    """The file of `GROUP:ARTIFACT:VERSION[:CLASSIFIER]`, without what it depends on."""
    group, artifact, version, *classifier = coordinates.split(":")
    path = CACHE / ("-".join([artifact, version, *classifier]) + ".jar")
    if not path.exists():
        CACHE.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=CACHE) as folder:
            name = ":".join([group, artifact, version, "jar", *classifier])
            options = [f"-Dartifact={name}", f"-DoutputDirectory={folder}", f"-Dmaven.repo.local={CACHE / 'maven'}"]
            subprocess.run(["mvn", "--batch-mode", "--quiet", COPY_GOAL, *options], cwd=folder, check=True)
            shutil.move(Path(folder) / path.name, path)
    return path


def class_path(*coordinates):
    return os.pathsep.join(str(jar(one)) for one in coordinates)
