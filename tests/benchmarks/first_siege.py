"""The first siege on a machine where nothing is compiled."""

from tests.benchmarks.measures import measure
from tests.benchmarks.screen import Stopwatch, print_rows_and_close, rest, window


@measure(rounds=1)
def compiling():
    page = window.pages.open("Board")
    watch = Stopwatch()
    waited = watch.ms_until(lambda: page.recording is not None)
    rest()
    yield "First siege on a new machine, until the preview has a run", waited / 1000, "s"
    yield "The longest that the window is blocked meanwhile", watch.longest_block_ms, "ms"


if __name__ == "__main__":
    print_rows_and_close()
