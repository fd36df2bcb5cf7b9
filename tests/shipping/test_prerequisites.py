"""scripts/install.sh, with the real apt-cache on lists of the test's own, and an apt-get that only takes notes."""

import shutil
import unittest

from project import ROOT, GameTest, attempt

APT_CONFIG = """
Dir "{0}";
Dir::State::status "{0}/status";
Dir::State::lists "{0}/lists";
Dir::Etc::sourcelist "{0}/sources.list";
Dir::Cache::pkgcache "";
Dir::Cache::srcpkgcache "";
"""

# apt knows the name `mentioned`, and has nothing to install for it.
PACKAGES = """Package: needed
Version: 1
Architecture: all
Suggests: mentioned

Package: offered-dev
Version: 1
Architecture: all
"""


@unittest.skipUnless(shutil.which("apt-cache"), "needs Debian or Ubuntu")
class Prerequisites(GameTest):
    def install(self, wanted: str, installed: str = "", has_lists: bool = True) -> list[str]:
        """Gives what apt-get was asked to do."""
        shutil.copy(ROOT / "scripts" / "install.sh", self.folder)
        index = f"lists/{str(self.folder).replace('_', '%5f').replace('/', '_')}_._Packages"
        files = {
            "packages.txt": f"build {wanted}\n",
            "apt.conf": APT_CONFIG.format(self.folder),
            "sources.list": f"deb [trusted=yes] file:{self.folder} ./\n",
            "status": "",
            "log": "",
            "Packages": PACKAGES,
            index: PACKAGES if has_lists else "",
            "bin/apt-get": f'#!/bin/sh\nshift 3\necho "$@" >>log\ncp Packages {index}\n',
            "bin/dpkg-query": f'#!/bin/sh\n[ "$3" = "{installed}" ] && echo installed\n',
            "bin/sudo": '#!/bin/sh\nexec "$@"\n',
        }
        for name, text in files.items():
            (self.folder / name).parent.mkdir(exist_ok=True)
            (self.folder / name).write_text(text, encoding="utf-8")
            (self.folder / name).chmod(0o755)
        variables = {"PATH": f"{self.folder}/bin:/usr/bin:/bin", "APT_CONFIG": f"{self.folder}/apt.conf"}
        result = attempt("./install.sh", "build", folder=self.folder, **variables)
        self.assertEqual(result.returncode, 0, result.stderr)
        return (self.folder / "log").read_text(encoding="utf-8").replace(" -y --no-install-recommends", "").splitlines()

    def test_an_optional_package_is_installed_only_if_it_has_a_candidate(self) -> None:
        asked = self.install("mentioned? needed offered-dev? unheard-of? offered.dev?")
        self.assertEqual(asked, ["update", "install needed offered-dev"])

    def test_one_without_a_candidate_does_not_start_apt_at_every_run(self) -> None:
        self.assertEqual(self.install("needed mentioned?", installed="needed"), [])

    def test_a_new_machine_gets_the_optional_packages_too(self) -> None:
        asked = self.install("offered-dev? needed", has_lists=False)
        self.assertEqual(asked, ["update", "install offered-dev needed"])
