"""Keeping NumPy's and SciPy's linear algebra out of each other's way."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from threading import Lock

from threadpoolctl import ThreadpoolController

# The limit belongs to the process, so the first caller sets it and the last one lifts it.
_lock, _limit, _callers = Lock(), ExitStack(), 0


@cache
def _libraries() -> ThreadpoolController:
    return ThreadpoolController().select(user_api="blas")


@contextmanager
def one_thread() -> Iterator[None]:
    """Run linear algebra on the calling thread alone.

    NumPy and SciPy each bring threads that spin while they wait. A method that calls the two in
    turn can be eight times slower with those threads than without.
    """
    global _callers
    with _lock:
        if _callers == 0:
            _limit.enter_context(_libraries().limit(limits=1))
        _callers += 1
    try:
        yield
    finally:
        with _lock:
            _callers -= 1
            if _callers == 0:
                _limit.close()
