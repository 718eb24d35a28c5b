"""Write the versions that uv resolves into pyproject.toml, as pins that name no registry.

python .ci/pin.py                   # after changing a dependency
python .ci/pin.py --upgrade         # or: --upgrade-package NAME
"""

import json
import subprocess
import sys
from pathlib import Path

PROJECT = Path(__file__).parents[1] / "pyproject.toml"
START = "constraint-dependencies = ["
EXPORT = "export --frozen --all-groups --all-extras --no-hashes --no-annotate --no-header"


def uv(*arguments: str) -> str:
    command = ["uv", "--directory", str(PROJECT.parent), *arguments]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def main() -> None:
    before = PROJECT.read_text("utf-8")
    settings = before.partition(START)[0]
    uv("lock")  # the lock file carries the old pins over, as preferences
    PROJECT.write_text(settings, "utf-8")
    try:
        uv("lock", *sys.argv[1:])
        pins = uv(*EXPORT.split(), "--no-emit-project").splitlines()
    finally:
        PROJECT.write_text(before, "utf-8")
    names = [pin.partition("==")[0] for pin in pins]
    # A marker matters only where platforms get different versions.
    kept = (
        pin if names.count(name) > 1 else pin.split()[0]
        for pin, name in zip(pins, names, strict=True)
    )
    lines = "".join(f"    {json.dumps(pin)},\n" for pin in kept)
    PROJECT.write_text(f"{settings}{START}\n{lines}]\n", "utf-8")


if __name__ == "__main__":
    main()
