#!/usr/bin/env python3
"""check_clone.py [URL]: clones hq, installs it from the clone, deletes the clone, and checks the installation.

It builds everything anew, so tools/test leaves it out. Without a URL it clones this repository's last commit.
"""

import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from installation import ROOT, InstallationChecks


class FromClone(InstallationChecks, unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        url = sys.argv[1] if len(sys.argv) > 1 else ROOT.as_uri()
        # The checks take Spark from this checkout, not from the clone.
        subprocess.run([ROOT / "tools/setup", "--test-tools"], check=True)
        cls.prefix = Path(cls.enterClassContext(tempfile.TemporaryDirectory(prefix="hq-test-"))).resolve()
        with tempfile.TemporaryDirectory(prefix="hq-clone-") as clone:
            subprocess.run(["git", "clone", "--quiet", url, clone], check=True)
            # This lets ccache reuse what it has compiled in another folder.
            environment = os.environ | {"CCACHE_BASEDIR": clone}
            subprocess.run(["tools/package", "--prefix", cls.prefix], cwd=clone, env=environment, check=True)


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
