import numpy  # noqa: F401  (loads the library whose threads are counted)
from threadpoolctl import ThreadpoolController

from lecture_lib import threads


def test_overlapping_fits_give_the_threads_back_when_the_last_one_ends():
    def counts():
        return {library["num_threads"] for library in threads._libraries().info()}

    with ThreadpoolController().limit(limits=2, user_api="blas"):
        before, first, second = counts(), threads.one_thread(), threads.one_thread()
        first.__enter__()
        second.__enter__()
        first.__exit__(None, None, None)
        assert counts() <= {1}
        second.__exit__(None, None, None)
        assert counts() == before
