"""The support vector machine. Read quadratic_programs.py first, then smo.py and classifier.py."""

import lazy_loader

# Names are listed in __init__.pyi and load on first use.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
