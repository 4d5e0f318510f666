"""Zip archives. Each member goes through the job as a file would, and none is ever unpacked under its name."""

import re
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from stat import S_ISLNK
from tempfile import SpooledTemporaryFile
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from presidio_co.batch.format_names import SUFFIXES
from presidio_co.batch.transfers import KEPT_IN_MEMORY, Transfer, check_unpacked, reporting_damage
from presidio_co.errors import InputError, LimitError

MOST_MEMBERS = 10_000

_ENCRYPTED, _NAMED_IN_UTF_8 = 0x1, 0x800
_UNFIT_FOR_A_NAME = re.compile(r'[\0-\x1f/\\:*?"<>|]')


@dataclass(frozen=True, eq=False)
class Member(Transfer):
    """Its `target` is its new name."""

    number: int
    """Names it in messages, since its name may be a customer's."""
    entry: ZipInfo
    archive: ZipFile
    new_archive: ZipFile

    @property
    def name(self) -> str:
        return f"{self.source}: member {self.number}"

    @property
    def suffix(self) -> str:
        return self.target.suffix.lower()

    @property
    def label(self) -> str:
        return self.target.as_posix()

    @property
    def input_label(self) -> str:
        return self.entry.filename

    @contextmanager
    def reading(self) -> Iterator[IO[bytes]]:
        with SpooledTemporaryFile(KEPT_IN_MEMORY) as copy:
            with self.archive.open(self.entry) as packed:
                shutil.copyfileobj(packed, copy)
            copy.seek(0)
            yield copy

    @contextmanager
    def writing(self, *, private: bool = False) -> Iterator[IO[bytes]]:
        with SpooledTemporaryFile(KEPT_IN_MEMORY) as draft:
            yield draft
            entry = ZipInfo(self.target.as_posix())
            entry.compress_type, entry.file_size = ZIP_DEFLATED, draft.tell()
            entry.external_attr = (0o600 if private else 0o644) << 16
            draft.seek(0)
            with self.new_archive.open(entry, "w") as packed:
                shutil.copyfileobj(draft, packed)


@contextmanager
def members_of(
    transfer: Transfer, rename: Callable[[str], str], warnings: list[str], private: bool
) -> Iterator[list[Transfer]]:
    with transfer.reading() as file:
        with reporting_damage("zip archive"):
            archive = ZipFile(file)
            entries = [entry for entry in archive.infolist() if not entry.is_dir()]
            readable = _checked(archive, entries)
        with transfer.writing(private=private) as output, ZipFile(output, "w") as new_archive:
            taken: set[str] = set()
            numbers = {entry: number for number, entry in enumerate(entries, 1)}
            yield [
                Member(transfer.source, _new_name(each, rename, taken), numbers[each], each, archive, new_archive)
                for each in readable
            ]
            if not new_archive.infolist():
                raise InputError("none of its members can be scanned: they need a known format, and no password")
    if left_out := len(entries) - len(readable):
        warnings.append(f"{transfer.name}: members left out, since they cannot be scanned: {left_out}")


def _checked(archive: ZipFile, entries: list[ZipInfo]) -> list[ZipInfo]:
    """Those that can be scanned. Each is read once here, so that damage fails the archive and not one member."""
    if len(entries) > MOST_MEMBERS:
        raise LimitError(f"over the limit of {MOST_MEMBERS:,} members; split it")
    readable = [entry for entry in entries if _can_be_scanned(entry)]
    check_unpacked(sum(entry.file_size for entry in readable))
    for entry in readable:
        with archive.open(entry) as packed:
            while packed.read(2**20):
                pass
    return readable


def _can_be_scanned(entry: ZipInfo) -> bool:
    path = PurePosixPath(entry.filename.replace("\\", "/"))
    is_plain = not (entry.flag_bits & _ENCRYPTED or S_ISLNK(entry.external_attr >> 16))
    return is_plain and path.suffix.lower() in SUFFIXES and not path.name.startswith(("~$", "._"))


def _new_name(entry: ZipInfo, rename: Callable[[str], str], taken: set[str]) -> Path:
    path = PurePosixPath(_written_name(entry).replace("\\", "/"))
    steps = [_UNFIT_FOR_A_NAME.sub("_", rename(step)) for step in (*path.parent.parts, path.stem) if step != "/"]
    stem = "/".join([*(step for step in steps[:-1] if step.strip(". ")), steps[-1] or "_"])
    name = f"{stem}{path.suffix}"
    while name.casefold() in taken:
        stem = f"{stem} ({len(taken) + 1})"
        name = f"{stem}{path.suffix}"
    taken.add(name.casefold())
    return Path(name)


def _written_name(entry: ZipInfo) -> str:
    """macOS writes UTF-8 without saying so, and a garbled name would not be recognized."""
    try:
        return entry.filename if entry.flag_bits & _NAMED_IN_UTF_8 else entry.filename.encode("cp437").decode()
    except UnicodeError:
        return entry.filename
