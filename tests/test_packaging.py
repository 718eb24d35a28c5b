"""What pyproject.toml promises about the packages that get installed."""

import ast
import sys
import sysconfig
import tomllib
from importlib.metadata import distributions, packages_distributions
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[1]
FOLDER = sysconfig.get_path("purelib")  # setuptools puts copies of its own on sys.path
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))


def names(requirements):
    return {canonicalize_name(Requirement(line).name) for line in requirements}


def imported_modules():
    for path in (ROOT / "lecture_lib").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                yield from (alias.name.partition(".")[0] for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and not node.level:
                yield node.module.partition(".")[0]


def test_every_package_that_the_library_imports_is_declared():
    about = PROJECT["project"]
    declared = names([*about["dependencies"], *about["optional-dependencies"]["publish"]])
    outside = set(imported_modules()) - {"lecture_lib", *sys.stdlib_module_names}
    owners = packages_distributions()
    assert {m for m in outside if declared.isdisjoint(map(canonicalize_name, owners[m]))} == set()


def test_every_installed_package_is_pinned():
    installed = {canonicalize_name(package.name) for package in distributions(path=[FOLDER])}
    pinned = names(PROJECT["tool"]["uv"]["constraint-dependencies"])
    assert installed - pinned - {"lecture-lib", "pip", "uv"} == set(), "Run: python .ci/pin.py"
