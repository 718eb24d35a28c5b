"""An nbgrader course folder. It holds the keys, so it is not in the wheel."""
