import os
from importlib.util import find_spec

# nbgrader is an optional extra, but CI must not pass without it.
if not find_spec("nbgrader") and not os.environ.get("CI"):
    collect_ignore_glob = ["test_*.py"]
