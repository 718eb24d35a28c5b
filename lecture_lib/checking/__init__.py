"""`lecture check`: what CI asks of the lessons, for any notebook."""

from lecture_lib.checking.notebooks import Finding, check_notebook, check_paths

__all__ = ["Finding", "check_notebook", "check_paths"]
