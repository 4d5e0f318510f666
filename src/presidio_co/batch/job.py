"""What anonymizing and restoring share: the report, and a file's way through a job."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from presidio_co.batch.archives import Member, members_of
from presidio_co.batch.format_names import ZIP
from presidio_co.batch.transfers import Plan, Transfer
from presidio_co.errors import Blocked, InputError, PresidioCoError, VaultError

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
    is_private = False
    """Whether only their owner may read its results."""

    def __init__(self, plan: Plan, on_progress: OnProgress) -> None:
        self.plan = plan
        self.report = Report(warnings=[f"{path}: left out, not a known format" for path in plan.left_out])
        self.place = ""
        """Where in the current file an error arose, if the error does not say."""
        self._on_progress = on_progress
        self._sizes = {transfer: transfer.size for transfer in plan.transfers}
        self._total_size, self._size_done = sum(self._sizes.values()) or 1, 0

    def run(self) -> Report:
        for are_archives, transfers in groupby(self.plan.transfers, lambda transfer: transfer.suffix == ZIP):
            if not are_archives:
                self.process(list(transfers))
                continue
            for transfer in transfers:
                counted = self.report.counts.copy(), self.report.records, self.report.records_to_review
                files = self.report.files
                with (
                    self.attempting(transfer),
                    members_of(transfer, self.rename, self.report.warnings, self.is_private) as members,
                ):
                    self.process(members)
                if self.report.files == files:
                    self.report.counts, self.report.records, self.report.records_to_review = counted
        return self.report

    def process(self, transfers: list[Transfer]) -> None:
        raise NotImplementedError

    def rename(self, name: str) -> str:
        """One step of a member's path."""
        raise NotImplementedError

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
            if not isinstance(transfer, Member):
                self.report.failures.append(Failure(message, isinstance(error, Blocked)))
            elif isinstance(error, InputError):
                self.report.warnings.append(f"{message}; it is left out")
            else:
                raise
        else:
            self.report.files += not isinstance(transfer, Member)
        self._size_done += self._sizes.get(transfer, 0)

    def advance(self, transfer: Transfer, share: float) -> None:
        self._on_progress((self._size_done + share * self._sizes.get(transfer, 0)) / self._total_size)
