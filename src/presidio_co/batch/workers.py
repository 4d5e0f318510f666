"""Runs an engine over tasks in several processes, in order and with few tasks in memory."""

import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import Any, TypeVar

Label = TypeVar("Label")
Task = TypeVar("Task")
Result = TypeVar("Result")

_TASKS_AHEAD = 4
"""For each process."""

_engine: Callable[[Any], Any]


def in_order(
    engine: Callable[[Task], Result], tasks: Iterable[tuple[Label, Task]], processes: int
) -> Generator[tuple[Label, Result], None, None]:
    if processes == 1:
        yield from ((label, engine(task)) for label, task in tasks)
        return
    # A forked worker starts with Presidio imported and the engine built. Only Linux forks safely.
    context = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
    pool = ProcessPoolExecutor(processes, context, _start_worker, (engine,))
    pending: deque[tuple[Label, Future[Result]]] = deque()
    try:
        for label, task in tasks:
            pending.append((label, pool.submit(_run, task)))
            if len(pending) > processes * _TASKS_AHEAD:
                yield pending[0][0], pending.popleft()[1].result()
        while pending:
            yield pending[0][0], pending.popleft()[1].result()
    except BrokenProcessPool:
        raise ChildProcessError("a worker process died, perhaps for lack of memory; try fewer --jobs") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker(engine: Callable[[Any], Any]) -> None:
    global _engine
    _engine = engine
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent hears Ctrl-C too, and cleans up.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _run(task: object) -> Any:
    return _engine(task)
