import json
import os
import shutil
import subprocess
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
# Debian's qgis_process is a wrapper that adds a flag which its own program refuses.
PROCESS = Path(
    shutil.which("qgis_process.bin", path=Path(shutil.which("qgis_process")).parent) or shutil.which("qgis_process")
)


class Qgis:
    """A QGIS with a profile of its own, in which the zip is installed."""

    def __init__(self, folder):
        self.folder = folder
        self.plugins = folder / "profiles/default/python/plugins"
        zipfile.ZipFile(ROOT / "target/landbridge-qgis.zip").extractall(self.plugins)
        (folder / "examples").symlink_to(ROOT / "examples")
        self.env = os.environ | {"QT_QPA_PLATFORM": "offscreen", "QGIS_CUSTOM_CONFIG_PATH": str(folder)}
        self.env["PATH"] = f"{PROCESS.parent}{os.pathsep}{os.defpath}"
        self.process("plugins", "enable", "landbridge_qgis")

    def start(self, *words, status=0):
        done = subprocess.run(words, cwd=self.folder, env=self.env, capture_output=True, text=True, timeout=300)
        assert done.returncode == status, done.stderr or done.stdout
        return done

    def process(self, *words, status=0):
        return self.start(PROCESS, *words, status=status)

    def run(self, algorithm, *settings):
        name = algorithm if algorithm.endswith(".model3") else f"landbridge:{algorithm}"
        return json.loads(self.process("run", name, "--json", "--", *settings).stdout)["results"]

    def python(self, script, *words):
        shared = PROCESS.parent.parent / "share/qgis/python"
        self.env["PYTHONPATH"] = os.pathsep.join(map(str, [self.plugins, shared, shared / "plugins"]))
        return self.start(PROCESS.parent / "python3", script, *words)

    def command(self, *words):
        return json.loads(self.start(self.plugins / "landbridge_qgis/bin/landbridge", *words, "--json").stdout)


@pytest.fixture(scope="session")
def qgis(tmp_path_factory):
    return Qgis(tmp_path_factory.mktemp("qgis"))
