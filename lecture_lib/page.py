"""Whether this kernel's outputs are for a built page, which will have no kernel to ask."""

import os

VARIABLE = "LECTURE_PAGE"


def for_page() -> bool:
    return bool(os.environ.get(VARIABLE))
