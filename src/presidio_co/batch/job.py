"""What anonymizing and restoring share: the report, and a file's way through a job."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

from presidio_co.batch.transfers import Plan, Transfer
from presidio_co.errors import Blocked, PresidioCoError, VaultError

OnProgress = Callable[[float], None]
"""Told the share of the job that is done."""


class Failure(NamedTuple):
    message: str
    is_blocked: bool


@dataclass
class Report:
    """It counts only the files that were written."""

    files: int = 0
    records: int = 0
    records_to_review: int = 0
    counts: Counter[str] = field(default_factory=Counter)
    warnings: list[str] = field(default_factory=list)
    failures: list[Failure] = field(default_factory=list)


class Job:
    def __init__(self, plan: Plan, on_progress: OnProgress) -> None:
        self.plan = plan
        self.report = Report(warnings=[f"{path}: left out, not a known format" for path in plan.left_out])
        self.place = ""
        """Where in the current file an error arose, if the error does not say."""
        self._on_progress = on_progress
        self._sizes = {transfer: transfer.size for transfer in plan.transfers}
        self._total_size, self._size_done = sum(self._sizes.values()) or 1, 0

    @contextmanager
    def attempting(self, transfer: Transfer) -> Iterator[None]:
        """One broken file does not stop a folder. A broken vault or a dead worker does."""
        self.place = ""
        try:
            yield
        except (VaultError, BrokenPipeError, ChildProcessError):
            raise
        except (PresidioCoError, OSError) as error:
            message = ": ".join(filter(None, [transfer.name, self.place, str(error)]))
            self.report.failures.append(Failure(message, isinstance(error, Blocked)))
        else:
            self.report.files += 1
        self._size_done += self._sizes[transfer]

    def advance(self, transfer: Transfer, share: float) -> None:
        self._on_progress((self._size_done + share * self._sizes[transfer]) / self._total_size)
