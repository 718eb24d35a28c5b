"""`python -m benchmarks [PART...]` prints the tables of docs/benchmarks.md."""

import argparse
from importlib import import_module

from benchmarks.report import print_ratios

PARTS = ("regression", "svm", "scale", "frames", "widgets", "commands", "project", "homework")

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}")
for part in parser.parse_args().parts or PARTS:
    if part not in PARTS:
        parser.error(f"there is no part called {part}")
    module = import_module(f"benchmarks.{part}")
    if hasattr(module, "report"):
        module.report()
    else:
        print_ratios(module.rows())
