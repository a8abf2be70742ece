"""What every process of a run shares: its settings, and how it speaks to the user."""

import atexit
import gc
import logging
import sys
from functools import cache

from entpas.views.terminal import printable


@cache
def tune_process() -> None:
    """Analysing makes many small objects and few cycles, so Python's frequent collections only cost time."""
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)  # The last collection would only go over the models once more.


def report(message: object) -> None:
    """Writes a note or an error. It may quote a user's text or id, so it is made harmless to a terminal."""
    print(f"entpas: {printable(str(message))}", file=sys.stderr)


class _Reporter(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        report(record.getMessage())


_REPORTER = _Reporter(logging.WARNING)


def report_warnings() -> None:
    """Shows what the package logs as a warning in the way of its other messages."""
    logging.getLogger("entpas").addHandler(_REPORTER)
