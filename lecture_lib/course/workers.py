"""Running several notebooks at once, and stopping them all at once."""

import os
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from contextvars import ContextVar
from threading import Event
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

GLANCE_SECONDS = 0.05
_abandoned: ContextVar[Event | None] = ContextVar("abandoned", default=None)


def abandoned() -> bool:
    """Whether nobody waits for this thread's result any more, as after Ctrl-C."""
    return (event := _abandoned.get()) is not None and event.is_set()


@contextmanager
def workers(count: int) -> Iterator[ThreadPoolExecutor]:
    """Threads whose work is abandoned when the block ends. Each notebook has its own kernel."""
    event = Event()
    pool = ThreadPoolExecutor(count, initializer=_abandoned.set, initargs=(event,))
    try:
        yield pool
    finally:
        event.set()
        pool.shutdown(cancel_futures=True)


def side_by_side(work: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
    """`map`, one item to a core."""
    with workers(min(os.cpu_count() or 1, 4)) as pool:
        for future in [pool.submit(work, item) for item in items]:
            while not future.done():  # on Windows, Ctrl-C cannot end a wait that has no limit
                wait([future], GLANCE_SECONDS)
            yield future.result()
