"""Makes a Debian package of an installation."""

import getpass
import os
import shutil
import socket
import subprocess
from pathlib import Path

from distribution.libraries import linked_binaries

DEBIAN = Path(__file__).parent / "debian"


def output_of(*command: str | Path, cwd: Path | None = None) -> str:
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True, check=True)
    return done.stdout.strip()


def dependencies(root: Path) -> str:
    # dpkg-shlibdeps wants to be in a source package, even an empty one.
    (root.parent / "debian").mkdir()
    (root.parent / "debian/control").touch()
    options = ["-O", "--ignore-missing-info", f"-S{root}"]
    listing = output_of("dpkg-shlibdeps", *options, *linked_binaries(root / "usr"), cwd=root.parent)
    return listing.removeprefix("shlibs:Depends=")


def maintainer() -> str:
    address = os.environ.get("DEBEMAIL", f"{getpass.getuser()}@{socket.gethostname()}")
    return f"{os.environ.get('DEBFULLNAME', getpass.getuser())} <{address}>"


def make_deb(root: Path, version: str, folder: Path) -> Path:
    """`root` holds the installation as `usr`, and has a folder to itself. It is left as it was."""
    architecture = output_of("dpkg", "--print-architecture")
    files = sorted(file.relative_to(root) for file in root.rglob("*") if file.is_file() and not file.is_symlink())
    control = root / "DEBIAN"
    shutil.copytree(DEBIAN, control, copy_function=shutil.copyfile)
    control.chmod(0o755)
    for script in ("postinst", "prerm", "postrm"):
        (control / script).chmod(0o755)
    fields = {
        "version": version,
        "architecture": architecture,
        "maintainer": maintainer(),
        "kibibytes": sum((root / file).stat().st_size // 1024 + 1 for file in files),
        "libraries": dependencies(root),
    }
    (control / "control").write_text((DEBIAN / "control").read_text().format(**fields))
    (control / "md5sums").write_text(output_of("md5sum", *files, cwd=root) + "\n")
    package = folder / f"hq_{version}_{architecture}.deb"
    output_of("dpkg-deb", "--root-owner-group", "-Zzstd", "-z7", "--build", root, package)
    shutil.rmtree(control)
    return package
