"""Which files a job reads and where each result goes. A result appears whole or not at all."""

import os
import secrets
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import SpooledTemporaryFile
from typing import IO

from presidio_co.batch.format_names import SUFFIXES, Format
from presidio_co.errors import InputError

PIPE = Path("-")

_KEPT_IN_MEMORY = 16 * 1024 * 1024


@dataclass(frozen=True)
class Transfer:
    source: Path
    target: Path

    @property
    def name(self) -> str:
        return "standard input" if self.source == PIPE else str(self.source)

    @property
    def suffix(self) -> str:
        """A pipe has the format that its output is named for."""
        if self.source.suffix:
            return self.source.suffix.lower()
        return self.target.suffix.lower() if self.target.suffix.lower() in SUFFIXES else ""

    @property
    def size(self) -> int:
        return self.source.stat().st_size if self.source.is_file() else 1

    @contextmanager
    def reading(self) -> Iterator[IO[bytes]]:
        """Formats read their input more than once, so a pipe is stored first."""
        with nullcontext(sys.stdin.buffer) if self.source == PIPE else self.source.open("rb") as file:
            if self.source != PIPE and self.source.is_file():
                yield file
                return
            with SpooledTemporaryFile(_KEPT_IN_MEMORY) as copy:
                shutil.copyfileobj(file, copy)
                copy.seek(0)
                yield copy

    def writing(self, *, private: bool = False) -> AbstractContextManager[IO[bytes]]:
        is_stream = self.target == PIPE or (self.target.exists() and not self.target.is_file())
        return _all_at_once(self.target) if is_stream else _atomically(self.target.resolve(), private)


@dataclass
class Plan:
    transfers: list[Transfer]
    is_folder: bool = False
    left_out: list[Path] = field(default_factory=list)


def plan(source: Path, target: Path, *, reads: Iterable[Path] = (), writes: Iterable[Path] = ()) -> Plan:
    """`reads` and `writes` are the job's other files, such as its contacts and its vault."""
    if source != PIPE and not source.exists():
        raise InputError(f"{source}: no such file or folder")
    chosen = _plan_folder(source, target) if source != PIPE and source.is_dir() else _plan_file(source, target)
    taken = {_identity(path) for path in (*reads, *(transfer.source for transfer in chosen.transfers))}
    for path in (*writes, *(transfer.target for transfer in chosen.transfers)):
        if path != PIPE and (path.is_file() or not path.exists()):
            if _identity(path) in taken:
                raise InputError(f"{path}: the job already uses this file, and would overwrite it; choose another")
            taken.add(_identity(path))
    return chosen


def _plan_file(source: Path, target: Path) -> Plan:
    if target != PIPE and target.is_dir():
        if source == PIPE:
            raise InputError(f"{target}: a folder; for standard input, name a file")
        target /= source.name
    formats = {SUFFIXES.get(path.suffix.lower()) for path in (source, target)} - {None, Format.TEXT}
    if len(formats) > 1 and formats != {Format.JSON, Format.JSONL}:
        raise InputError(f"{target}: the output has the input's format; end its name in {source.suffix}")
    return Plan([Transfer(source, target)])


def _plan_folder(source: Path, target: Path) -> Plan:
    if target == PIPE or target.is_file():
        raise InputError(f"{source}: a folder needs an output folder; name one with -o")
    if target.resolve().is_relative_to(source.resolve()):
        raise InputError(f"{target}: the output folder must be outside the input folder")
    chosen = Plan([], is_folder=True)
    for folder, folders, files in os.walk(source, onerror=_raise):
        folders.sort()
        chosen.left_out += [path for name in folders if (path := Path(folder, name)).is_symlink()]
        for path in (Path(folder, name) for name in sorted(files)):
            # Excel and macOS leave companions such as ~$ventas.xlsx and ._ventas.csv.
            if path.suffix.lower() in SUFFIXES and not path.name.startswith(("~$", "._")) and path.is_file():
                chosen.transfers.append(Transfer(path, target / path.relative_to(source)))
            else:
                chosen.left_out.append(path)
    if not chosen.transfers:
        raise InputError(f"{source}: no file in it has a known format ({', '.join(sorted(SUFFIXES))})")
    return chosen


def _raise(error: OSError) -> None:
    raise error


def _identity(path: Path) -> object:
    """The same for every link to a file, also when the shell opened it as standard input."""
    if path != PIPE and not path.exists():
        return path.resolve()
    try:
        status = os.fstat(sys.stdin.fileno()) if path == PIPE else path.stat()
    except OSError:
        return path
    return status.st_dev, status.st_ino


@contextmanager
def _atomically(target: Path, private: bool) -> Iterator[IO[bytes]]:
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(f".presidio-co-{secrets.token_hex(6)}.part")
    try:
        draft.touch(0o600 if private else 0o666, exist_ok=False)
        with draft.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def _all_at_once(target: Path) -> Iterator[IO[bytes]]:
    """The next program in a pipeline cannot tell half a file from a whole one."""
    with SpooledTemporaryFile(_KEPT_IN_MEMORY) as draft:
        yield draft
        draft.seek(0)
        with nullcontext(sys.stdout.buffer) if target == PIPE else target.open("wb") as stream:
            shutil.copyfileobj(draft, stream)
            stream.flush()
