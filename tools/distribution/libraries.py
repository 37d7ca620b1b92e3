"""Copies the libraries that hq needs into an installation, each with its licence."""

import json
import os
import re
import shutil
import subprocess
from collections.abc import Iterable
from pathlib import Path

LICENCES = "share/doc/hq/licenses"
# A process has one C++ runtime, so the programs start with the one that the formats' libraries need.
RUNTIME = ("libstdc++.so.6", "libgcc_s.so.1")
HEADER_ONLY_PACKAGES = ("libcxxopts-dev", "nlohmann-json3-dev")


class InstallError(Exception):
    """Its message says what to do."""


def libraries_of(binary: Path, search_first: Path | None = None) -> dict[str, Path]:
    """By the names that they are asked for by, with those that they need in turn."""
    environment = {**os.environ, "LD_LIBRARY_PATH": str(search_first or "")}
    listing = subprocess.run(["ldd", binary], env=environment, check=True, stdout=subprocess.PIPE, text=True).stdout
    if missing := re.findall(r"(\S+) => not found", listing):
        raise InstallError(f"{binary} needs {', '.join(missing)}, which cannot be found")
    return {name: Path(path).resolve() for name, path in re.findall(r"(\S+) => (.+) \(0x", listing)}


def copy_file(source: Path, target: Path) -> None:
    """A new file, since a running program may have mapped the old one."""
    target.parent.mkdir(parents=True, exist_ok=True)
    target.unlink(missing_ok=True)
    shutil.copyfile(source, target)


def copy_conda_licences(conda: Path, libraries: set[Path], tree: Path) -> None:
    index = []
    for record in sorted((conda / "conda-meta").glob("*.json")):
        package = json.loads(record.read_text())
        if not libraries.intersection(conda / name for name in package["files"]):
            continue
        unpacked = Path(package["extracted_package_dir"]) / "info/licenses"
        texts = {file: file.relative_to(unpacked) for file in unpacked.rglob("*") if file.is_file()}
        texts |= {conda / name: Path(Path(name).name) for name in package["files"] if "share/licenses/" in name}
        if not texts:
            raise InstallError(f"{unpacked} has been cleaned away. Remove {conda} and run tools/setup again")
        for source, name in texts.items():
            copy_file(source, tree / LICENCES / package["name"] / name)
        index.append(f"{package['name']}\t{package['version']}\t{package['license']}\tconda-forge\n")
    (tree / LICENCES / "index.tsv").write_text("".join(index))
    # The C++ runtime comes with its exception, but without the licence that it is an exception to.
    if (gpl := Path("/usr/share/common-licenses/GPL-3")).exists():
        copy_file(gpl, tree / LICENCES / "GPL-3")


def add_format_libraries(tree: Path, conda: Path) -> None:
    """Does nothing without the module, or if its libraries are the system's."""
    module = tree / "lib/hq/libhq_columnar.so"
    if not module.exists() or not conda.exists():
        return
    conda = conda.resolve()
    own = {name: path for name, path in libraries_of(module, conda / "lib").items() if path.is_relative_to(conda)}
    if not any(name.startswith("libparquet.") for name in own):
        return
    for name, path in own.items():
        copy_file(path, module.parent / name)
    (module.parent / "runtime").mkdir(exist_ok=True)
    for name in RUNTIME:
        (module.parent / "runtime" / name).unlink(missing_ok=True)
        (module.parent / "runtime" / name).symlink_to(f"../{name}")
    copy_conda_licences(conda, set(own.values()), tree)


def debian_packages(files: Iterable[Path]) -> dict[Path, str]:
    """Of those files that belong to one."""
    # dpkg knows some files by the paths that they had before /lib became a link to /usr/lib.
    spellings = {spelling: file for file in files for spelling in (str(file), str(file).removeprefix("/usr"))}
    if not spellings or not shutil.which("dpkg-query"):
        return {}
    listing = subprocess.run(["dpkg-query", "--search", *spellings], capture_output=True, text=True, check=False).stdout
    return {spellings[path]: package for package, path in re.findall(r"^([^\s:]+)\S*: (/.*)$", listing, re.MULTILINE)}


def copy_debian_licences(packages: Iterable[str], tree: Path) -> None:
    for package in packages:
        if (text := Path("/usr/share/doc") / package / "copyright").exists():
            copy_file(text, tree / LICENCES / "debian" / package)


def add_licences_of_linked_code(tree: Path, build: Path) -> None:
    archives = set(re.findall(r"(?<=\s)/usr/lib/\S+\.a\b", (build / "build.ninja").read_text()))
    packages = debian_packages(Path(archive).resolve() for archive in archives).values()
    copy_debian_licences({*packages, *HEADER_ONLY_PACKAGES}, tree)


def linked_binaries(tree: Path) -> list[Path]:
    return [tree / "bin/hqsh", tree / "bin/hqd", tree / "lib/hq/hq-worker", (tree / "lib/libhq.so").resolve()]


def add_system_libraries(tree: Path) -> None:
    """All but the C library, so that the tree runs where none of Debian's packages are installed."""
    needed = {name: path for binary in linked_binaries(tree) for name, path in libraries_of(binary).items()}
    packages = debian_packages(needed.values())
    for name, path in needed.items():
        if packages.get(path, "libc6") != "libc6":
            copy_file(path, tree / "lib/hq/runtime" / name)
    copy_debian_licences(set(packages.values()) - {"libc6"}, tree)
