"""Loads a policy: follows `extends` up to `default`, merges the files and reads the contacts."""

import os
from collections.abc import Callable, Iterator, Mapping
from importlib.resources import files
from os import PathLike
from os.path import isfile
from pathlib import Path
from typing import Any

from pydantic import SecretStr

from presidio_co.errors import InputError, PolicyError, suggestion
from presidio_co.policy.allowed import AllowedSource, read_allowed
from presidio_co.policy.contacts_file import read_contacts
from presidio_co.policy.merging import Layer, merged
from presidio_co.policy.mistakes import validated
from presidio_co.policy.model import SHORTEST_SALT, Policy
from presidio_co.policy.reading import read_yaml
from presidio_co.policy.source import Key, Source, shown
from presidio_co.recognizers.names.directory import Directory

PolicySource = str | PathLike[str] | Mapping[str, Any] | Policy
OnFile = Callable[[Path], object]

_CONFIGS = Path(str(files("presidio_co.configs").joinpath("default.yaml"))).parent
BUNDLED = {path.stem: path for path in sorted(_CONFIGS.glob("*.yaml"))}


def load_policy(source: PolicySource = "default") -> Policy:
    """From a bundled policy's name, a YAML file's path, or a mapping with the file's keys."""
    return load_reporting_files(source, lambda _: None)


def load_reporting_files(source: PolicySource, on_file: OnFile) -> Policy:
    """Calls `on_file` before it opens each of the user's files, also one that turns out to be missing or broken."""
    if isinstance(source, Policy):
        if source._is_loaded:
            return source
        source = source.model_dump(exclude_unset=True)
    if isinstance(source, Mapping):
        chain = _chain(Source("policy", source), None, on_file)
    elif isinstance(source, str | PathLike):
        path = _locate(source, Path(), "", on_file)
        chain = _chain(read_yaml(path), path, on_file)
        chain[-1].own.setdefault("tenant", path.stem)
    else:
        raise PolicyError(f"a policy is a bundled name, a path or a mapping, not {type(source).__name__}")
    policy = Policy.model_validate(merged(chain))
    policy._directory, policy._is_loaded = _directory(chain, on_file), True
    allowed = dict(_allowed_files(chain, on_file))
    for settings in (policy, *policy.contexts.values()):
        for entry in settings.allow:
            if isinstance(entry, AllowedSource) and entry.file:
                entry._values = allowed[entry.file]
    return policy


def _chain(source: Source, path: Path | None, on_file: OnFile) -> list[Layer]:
    """The policy and its parents, `default` first."""
    chain: list[Layer] = []
    visited = [path.resolve()] if path else []
    while True:
        own, folder = validated(source), path.parent if path else Path()
        if own.get("contacts"):
            own["contacts"] = str((folder / own["contacts"]).absolute())
        for _, entry in _file_entries(own):
            entry["file"] = str((folder / entry["file"]).absolute())
        _read_salts(own, source)
        chain.insert(0, Layer(source, own))
        if visited[-1:] == [BUNDLED["default"].resolve()]:
            return chain
        path = _locate(own.get("extends") or "default", folder, f"{source.place(('extends',))}: ", on_file)
        if (parent := path.resolve()) in visited:
            circle = " -> ".join(step.name for step in (*visited[visited.index(parent) :], parent))
            raise source.error(("extends",), f"the policies extend each other in a circle ({circle}); remove one")
        visited.append(parent)
        source = read_yaml(path)


def _locate(written: str | PathLike[str], folder: Path, where: str, on_file: OnFile) -> Path:
    if isinstance(written, str) and written.strip().lower() in BUNDLED:
        return BUNDLED[written.strip().lower()]
    path = folder / written
    on_file(path)
    if _is_file(path):
        return path
    neighbours = [Path(f"{path}{suffix}") for suffix in (".yaml", ".yml")]
    if near := [neighbour.name for neighbour in neighbours if _is_file(neighbour)]:
        fix = f"did you mean {near[0]}?"
    elif path.suffix and path.stem.lower() not in BUNDLED:
        fix = f"check the path, which starts from {folder.absolute()}"
    else:
        fix = suggestion(path.stem, BUNDLED)
    raise PolicyError(f"{where}{_shown_path(written)} is neither a bundled policy nor a file; {fix}")


def _directory(chain: list[Layer], on_file: OnFile) -> Directory | None:
    for source, own in reversed(chain):
        if not (path := own.get("contacts")):
            continue
        on_file(Path(path))
        if not _is_file(Path(path)):
            problem = f"{_shown_path(path)} is no file; give a path from the policy's folder, such as contacts.csv"
            raise source.error(("contacts",), problem)
        try:
            return read_contacts(Path(path))
        except InputError as error:
            raise source.error(("contacts",), str(error)) from None
    return None


def _with_contexts(own: dict[str, Any]) -> Iterator[tuple[Key, dict[str, Any]]]:
    yield (), own
    yield from ((("contexts", name), settings) for name, settings in own.get("contexts", {}).items())


def _file_entries(own: dict[str, Any]) -> Iterator[tuple[Key, dict[str, Any]]]:
    for at, settings in _with_contexts(own):
        for position, entry in enumerate(settings.get("allow", ())):
            if isinstance(entry, dict) and entry.get("file"):
                yield (*at, "allow", position), entry


def _allowed_files(chain: list[Layer], on_file: OnFile) -> Iterator[tuple[str, tuple[str, ...]]]:
    for source, own in chain:
        for key, entry in _file_entries(own):
            on_file(path := Path(entry["file"]))
            if not _is_file(path):
                raise source.error(key, f"{_shown_path(path)} is no file; give a path from the policy's folder")
            try:
                values = read_allowed(path)
            except (InputError, OSError) as error:
                raise source.error(key, str(error)) from None
            yield entry["file"], values


def _read_salts(own: dict[str, Any], source: Source) -> None:
    """Each `salt_env` becomes a `salt`, so that a child's replaces its parent's, whichever way each is given."""
    for at, settings in _with_contexts(own):
        treatments: dict[Key, dict[str, Any]] = {(*at, "defaults"): settings.get("defaults", {})}
        for section in ("entities", "fields"):
            treatments |= {(*at, section, name): options for name, options in settings.get(section, {}).items()}
        for key, options in treatments.items():
            if not (variable := options.pop("salt_env", None)):
                continue
            if options.get("salt"):
                raise source.error((*key, "salt_env"), "`salt` is given too; remove one")
            if len(salt := os.environ.get(variable, "").strip()) < SHORTEST_SALT:
                problem = f"set the variable {shown(variable)} to a salt of {SHORTEST_SALT} characters or more"
                raise source.error((*key, "salt_env"), problem)
            options["salt"] = SecretStr(salt)


def _is_file(path: Path) -> bool:
    return isfile(path)  # noqa: PTH113  Unlike `Path.is_file`, it does not raise on a name that is too long.


def _shown_path(written: str | PathLike[str]) -> str:
    """What stands in place of a path may be names, or a policy's whole text."""
    path = Path(written)
    is_a_path = path.suffix.lower() in (".yaml", ".yml", ".json", ".jsonl", ".csv", ".tsv", ".txt")
    return str(path) if is_a_path and str(path).isprintable() else shown(path.name)
