"""What the tests in Python have in common. CTest names the build folder in TANDEM_BUILD_DIR."""

import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("TANDEM_BUILD_DIR", SOURCE / "build"))


class InScratchFolder(unittest.TestCase):
    maxDiff = None

    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def shell(self, script, *arguments, status=0):
        """Runs it with `tandem` on the path and no display, and gives all that it printed."""
        environment = {name: value for name, value in os.environ.items() if not name.endswith("DISPLAY")}
        environment.update(PATH=f"{BUILD}/bin:{os.environ['PATH']}", TANDEM_PYTHON=sys.executable, PYTHONDONTWRITEBYTECODE="1")
        result = subprocess.run(["bash", "-euc", script, "bash", *arguments], cwd=self.folder, env=environment, text=True,
                                stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        self.assertEqual(result.returncode, status, f"{script}\n{result.stdout}")
        return result.stdout

    def help_of_each_command(self, command="tandem"):
        text = self.shell(f"{command} --help")
        helps = {command: text}
        for line in text.partition("Subcommands:\n")[2].partition("\n\n")[0].splitlines():
            if line[2] != " ":
                helps.update(self.help_of_each_command(f"{command} {line.split()[0]}"))
        return helps
