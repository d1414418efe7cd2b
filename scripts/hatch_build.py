"""Builds the front end as part of every wheel."""

import shutil
import subprocess
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class FrontEndBuildHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        npm = shutil.which("npm")
        if not npm:
            self.app.abort("Building glassnet's pages needs Node.js 26 or newer, with npm.")
        static_directory = Path(self.root, "static")
        subprocess.run([npm, "ci", "--omit=dev"], cwd=static_directory, check=True)
        subprocess.run([npm, "run", "build"], cwd=static_directory, check=True)
