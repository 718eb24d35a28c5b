from .classifier import Kind as Kind
from .classifier import SupportVectorClassifier as SupportVectorClassifier
from .errors import NotSeparableError as NotSeparableError
from .errors import NotSolvedError as NotSolvedError
from .smo import TOLERANCE as TOLERANCE
from .smo import SMOState as SMOState
from .smo import smo_steps as smo_steps
