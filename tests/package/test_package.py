"""Packs the build, and installs the archive and the .deb in a temporary folder."""

import re
import tempfile
import unittest
from pathlib import Path

from installation import ROOT, InstallationChecks, output_of

HAS_FORMATS = any((ROOT / "build").rglob("libhq_columnar.so"))
scratch = None


def setUpModule():
    global scratch  # noqa: PLW0603
    scratch = Path(unittest.enterModuleContext(tempfile.TemporaryDirectory(prefix="hq-test-"))).resolve()
    output_of(ROOT / "tools/package", "--no-build", "--output", scratch)


class Archive(InstallationChecks, unittest.TestCase):
    has_formats = HAS_FORMATS

    @classmethod
    def setUpClass(cls):
        (archive,) = scratch.glob("hq-*.tar.gz")
        output_of("tar", "--extract", "--file", archive, cwd=scratch)
        cls.prefix = (scratch / archive.name.removesuffix(".tar.gz")).rename(scratch / "moved elsewhere")

    def test_it_needs_only_the_c_library(self):
        for binary in ("bin/hqsh", "bin/hqd", "lib/libhq.so"):
            for name in re.findall(r"(\S+) => /(?:usr/)?lib/", output_of("ldd", self.prefix / binary)):
                self.assertRegex(name, r"^lib(c|m|dl|rt|pthread|resolv)\.so", binary)


class Deb(InstallationChecks, unittest.TestCase):
    has_formats = HAS_FORMATS

    @classmethod
    def dpkg(cls, *arguments):
        """On a root of its own, where none of the dependencies are recorded."""
        forced = "--force-not-root,script-chrootless,depends,bad-path,unsafe-io"
        return output_of("dpkg", f"--root={cls.prefix.parent}", f"--log={scratch}/dpkg.log", forced, *arguments)

    @classmethod
    def setUpClass(cls):
        (cls.package,) = scratch.glob("hq_*.deb")
        cls.prefix = scratch / "root/usr"
        for folder in ("etc", "var/lib/dpkg"):
            (cls.prefix.parent / folder).mkdir(parents=True)
        cls.dpkg("--install", cls.package)

    @classmethod
    def tearDownClass(cls):
        cls.dpkg("--purge", "hq")
        if cls.prefix.exists():
            raise AssertionError(f"A purge leaves {list(cls.prefix.rglob('*'))}")

    def test_it_depends_on_the_libraries_that_it_lacks(self):
        depends = output_of("dpkg-deb", "--field", self.package, "Depends")
        for name in ("libc6 (>=", "liblmdb0", "libcaf-core", "libcpp-httplib", "tzdata"):
            self.assertIn(name, depends)
        self.assertEqual(self.dpkg("--verify", "hq"), "")

    def test_the_unit_starts_the_installed_daemon(self):
        unit = (self.prefix / "lib/systemd/system/hqd.service").read_text()
        self.assertRegex(unit, r"\nExecStart=(/usr/bin/)?hqd ")
        self.assertIn("\nUser=hq\n", unit)
        self.assertTrue((self.prefix / "lib/sysusers.d/hq.conf").read_text().startswith("u hq "))
