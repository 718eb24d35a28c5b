"""`lecture check`: what CI asks of the lessons, for any notebook."""

from lecture_lib.checking.notebooks import Fault, check_notebook, check_paths

__all__ = ["Fault", "check_notebook", "check_paths"]
