"""Where a map came from, which pictures and written files need."""

from __future__ import annotations

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Source:
    name: str = ""
    format: str = "text"
    # No output may replace one of these.
    files: tuple[str, ...] = ()
    # JSON, which only the native module reads.
    georef: str = "null"


class _Terminated(BaseException):
    pass


def _terminate(number: int, frame: object) -> None:
    raise _Terminated


@contextmanager
def writing() -> Iterator[None]:
    """Lets a write remove its temporary file before SIGTERM ends the process."""
    is_main = threading.current_thread() is threading.main_thread()
    if not is_main or signal.getsignal(signal.SIGTERM) != signal.SIG_DFL:
        yield
        return
    try:
        try:
            signal.signal(signal.SIGTERM, _terminate)
            yield
        finally:
            signal.signal(signal.SIGTERM, signal.SIG_DFL)
    except _Terminated:
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
        signal.raise_signal(signal.SIGTERM)
