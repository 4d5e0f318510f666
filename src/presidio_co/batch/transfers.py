"""Which files a job reads and where each result goes. A result appears whole or not at all."""

import gzip
import lzma
import os
import secrets
import shutil
import sys
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import SpooledTemporaryFile
from typing import IO, cast
from zipfile import BadZipFile

from presidio_co.batch.format_names import GZIP, SUFFIXES, ZIP, Format
from presidio_co.errors import InputError, LimitError, PresidioCoError

PIPE = Path("-")
KEPT_IN_MEMORY = 16 * 1024 * 1024
MAX_UNPACKED_SIZE = 1024**3

_KNOWN = (*SUFFIXES, ZIP)
_DAMAGE = (BadZipFile, zlib.error, lzma.LZMAError, EOFError, OSError, ValueError, RuntimeError)
_drafts: set[Path] = set()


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
        return _suffix(self.source) or (_suffix(self.target) if _suffix(self.target) in _KNOWN else "")

    @property
    def label(self) -> str:
        """The output's name, without its folder."""
        return self.target.name

    @property
    def input_label(self) -> str:
        return self.source.name

    @property
    def size(self) -> int:
        return self.source.stat().st_size if self.source.is_file() else 1

    @contextmanager
    def reading(self) -> Iterator[IO[bytes]]:
        with self._seekable() as file:
            is_packed = file.read(2) == b"\x1f\x8b"
            file.seek(0)
            if not is_packed:
                yield file
                return
            with gzip.GzipFile(fileobj=file, mode="rb") as unpacked:
                with reporting_damage("gzip file"):
                    while unpacked.read(2**20):
                        check_unpacked(unpacked.tell())
                unpacked.seek(0)
                yield cast(IO[bytes], unpacked)

    @contextmanager
    def _seekable(self) -> Iterator[IO[bytes]]:
        """Formats read their input more than once, so a pipe is stored first."""
        with nullcontext(sys.stdin.buffer) if self.source == PIPE else self.source.open("rb") as file:
            if self.source != PIPE and self.source.is_file():
                yield file
                return
            with SpooledTemporaryFile(KEPT_IN_MEMORY) as copy:
                shutil.copyfileobj(file, copy)
                copy.seek(0)
                yield copy

    @contextmanager
    def writing(self, *, private: bool = False) -> Iterator[IO[bytes]]:
        is_stream = self.target == PIPE or (self.target.exists() and not self.target.is_file())
        named = self.source if self.target == PIPE and not sys.stdout.isatty() else self.target
        with _all_at_once(self.target) if is_stream else _atomically(self.target.resolve(), private) as output:
            if named.suffix.lower() != GZIP:
                yield output
                return
            # With no name or time in its header.
            with gzip.GzipFile("", "wb", 6, output, mtime=0) as packed:
                yield cast(IO[bytes], packed)


def check_unpacked(size: int) -> None:
    if size > MAX_UNPACKED_SIZE:
        raise LimitError(f"unpacked, it is over the limit of {MAX_UNPACKED_SIZE >> 20:,} MB; unpack it first")


@contextmanager
def reporting_damage(what: str) -> Iterator[None]:
    try:
        yield
    except PresidioCoError:
        raise
    except _DAMAGE as error:
        # Its own message may quote a member's name.
        raise InputError(f"not a valid {what} ({type(error).__name__}): it is damaged or cut short") from None


def _suffix(path: Path) -> str:
    return (Path(path.stem) if path.suffix.lower() == GZIP else path).suffix.lower()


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
    formats = {ZIP if _suffix(path) == ZIP else SUFFIXES.get(_suffix(path)) for path in (source, target)}
    formats -= {None} if ZIP in formats else {None, Format.TEXT}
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
            if _suffix(path) in _KNOWN and not path.name.startswith(("~$", "._")) and path.is_file():
                chosen.transfers.append(Transfer(path, target / path.relative_to(source)))
            else:
                chosen.left_out.append(path)
    if not chosen.transfers:
        raise InputError(f"{source}: no file in it has a known format ({', '.join(sorted(_KNOWN))})")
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


def remove_drafts() -> None:
    for draft in _drafts:
        draft.unlink(missing_ok=True)


@contextmanager
def _atomically(target: Path, private: bool) -> Iterator[IO[bytes]]:
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(f".presidio-co-{secrets.token_hex(6)}.part")
    _drafts.add(draft)
    try:
        draft.touch(0o600 if private else 0o666, exist_ok=False)
        with draft.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
        _drafts.discard(draft)


@contextmanager
def _all_at_once(target: Path) -> Iterator[IO[bytes]]:
    """The next program in a pipeline cannot tell half a file from a whole one."""
    with SpooledTemporaryFile(KEPT_IN_MEMORY) as draft:
        yield draft
        draft.seek(0)
        with nullcontext(sys.stdout.buffer) if target == PIPE else target.open("wb") as stream:
            shutil.copyfileobj(draft, stream)
            stream.flush()
