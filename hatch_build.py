"""Makes an editable install that needs no .pth file.

Python 3.11 on Windows cannot start if such a file names a Chinese folder, and Python skips one
that iCloud has marked as hidden. So a small package stands in site-packages, and loads this one.
"""

import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

SIGNPOST = """\
import sys
from importlib.util import module_from_spec, spec_from_file_location

spec = spec_from_file_location(__name__, {path!a})
sys.modules[__name__] = package = module_from_spec(spec)
spec.loader.exec_module(package)
"""


class EditableWithoutPth(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self.scratch = tempfile.TemporaryDirectory()
        if version == "editable":
            signpost = Path(self.scratch.name, "__init__.py")
            package = Path(self.root, "lecture_lib", "__init__.py")
            signpost.write_text(SIGNPOST.format(path=str(package)), "ascii")
            build_data["force_include_editable"] = {str(signpost): "lecture_lib/__init__.py"}

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self.scratch.cleanup()
