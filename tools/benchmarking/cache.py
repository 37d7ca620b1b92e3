"""Programs and data that are fetched or generated once, and kept in the user's cache folder."""

import os
import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

FOLDER = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "hq-benchmark"


def conda_program(prefix: str, name: str, packages: list[str]) -> Path:
    program = FOLDER / prefix / "bin" / name
    if not program.exists():
        installer = shutil.which("micromamba") or shutil.which("mamba") or shutil.which("conda")
        if not installer:
            sys.exit(f"Installing {packages[0]} needs micromamba, mamba or conda")
        print(f"Installing {packages[0]} from conda-forge", file=sys.stderr)
        source = ["--override-channels", "--channel", "conda-forge"]
        subprocess.run([installer, "create", "-qy", "--prefix", FOLDER / prefix, *source, *packages], check=True)
    return program


def data_set(name: str, generate: Callable[[Path], None]) -> Path:
    """The folder that `generate` has filled. It gets its name last, so an interrupted one is never used."""
    folder = FOLDER / name
    if not folder.exists():
        print(f"Generating {folder}", file=sys.stderr)
        unfinished = FOLDER / f"{name}.unfinished"
        shutil.rmtree(unfinished, ignore_errors=True)
        unfinished.mkdir(parents=True)
        generate(unfinished)
        unfinished.rename(folder)
    return folder
