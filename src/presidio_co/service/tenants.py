"""The tenants being served, kept in step with the folder of policies."""

from collections.abc import Callable
from pathlib import Path

from starlette.exceptions import HTTPException

from presidio_co.errors import PolicyError, PresidioCoError
from presidio_co.policy.loader import load_policy, load_reporting_files
from presidio_co.policy.model import Policy
from presidio_co.protector import Protector
from presidio_co.service.failures import log

DEFAULT = "default"

Stamp = tuple[int, int, int] | None


class _PolicyFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.protector: Protector | None = None
        """From the last version that loaded."""
        self.problem: str | None = None
        self._loaded: dict[Path, Stamp] = {}
        """The file, those that it extends and its contacts, as far as the last load got."""
        self._seen: dict[Path, Stamp] = {}

    def load(self) -> Policy:
        self._loaded = self._seen = {}
        return load_reporting_files(self.path, lambda source: self._loaded.setdefault(source, _stamp(source)))

    def has_settled_change(self) -> bool:
        """A change counts once two looks agree on it: half a policy can be valid, and lack its keys."""
        previous, self._seen = self._seen, {source: _stamp(source) for source in (self.path, *self._loaded)}
        return self._seen == previous != self._loaded


class Tenants:
    """One thread calls `refresh`. Requests read from any other, and finish with the policy that they began with."""

    def __init__(self, folder: Path | None, build: Callable[[Policy], Protector]) -> None:
        self._folder, self._build = folder, build
        self._bundled = build(load_policy(DEFAULT))
        self._files = {path: _PolicyFile(path) for path in self._listed()}
        for file in self._files.values():
            self._load(file)
        self._publish()

    def get(self, name: str) -> Protector:
        if protector := self._by_name.get(name):
            return protector
        if name in self._by_name:
            raise HTTPException(503, "this tenant's policy does not load; the server's log says why")
        raise HTTPException(404, "no such tenant")

    @property
    def policies(self) -> list[Policy]:
        """Those that come from files."""
        return [file.protector.policy for file in self._files.values() if file.protector]

    @property
    def served(self) -> list[Protector]:
        return list(filter(None, self._by_name.values()))

    @property
    def are_all_served(self) -> bool:
        return all(self._by_name.values())

    def refresh(self) -> None:
        for path in self._listed():
            self._files.setdefault(path, _PolicyFile(path))
        changed = [file for file in self._files.values() if file.has_settled_change()]
        if not changed:
            return
        # A file that clashed with another over a name or a key may load once that one has changed.
        for file in dict.fromkeys([*changed, *(file for file in self._files.values() if file.problem)]):
            known_problem = file.problem
            if not file.path.exists():
                del self._files[file.path]
                log.warning("%s is gone, and its tenant with it", file.path)
            elif self._load(file):
                log.info("%s is loaded", file.path)
            elif file in changed or file.problem != known_problem:
                outcome = "the last good policy stays in force" if file.protector else "the tenant is not served"
                log.error("%s; %s", file.problem, outcome)
        self._publish()

    def _listed(self) -> list[Path]:
        paths = sorted(self._folder.iterdir()) if self._folder else []
        return [path for path in paths if path.suffix.lower() in (".yaml", ".yml") and not path.name.startswith(".")]

    def _load(self, file: _PolicyFile) -> bool:
        try:
            policy = file.load()
            self._check(file, policy)
            protector = self._build(policy)
            for context in policy.contexts:
                protector.analyze("", context=context)
        except PolicyError as error:
            file.problem = str(error)
        except (PresidioCoError, OSError) as error:
            file.problem = f"{file.path}: {error}"
        except Exception as error:
            # One tenant's file must not keep the others from reloading.
            file.problem = f"{file.path}: loading it failed with {type(error).__name__}"
        else:
            file.protector, file.problem = protector, None
        return file.problem is None

    def _check(self, file: _PolicyFile, policy: Policy) -> None:
        if "/" in policy.tenant:
            raise PolicyError(f"{file.path}: tenant: the name is part of a URL, and cannot hold a /")
        if (policy.tenant == DEFAULT) != (file.path.stem == DEFAULT):
            raise PolicyError(f"{file.path}: tenant: default.yaml, and no other file, is the tenant `default`")
        for other in self._files.values():
            if other is file or not other.protector:
                continue
            theirs = other.protector.policy
            # The name scopes a tenant's tokens, so two of one name would restore each other's.
            if theirs.tenant == policy.tenant:
                raise PolicyError(f"{file.path}: tenant: {other.path.name} has the same name; change one")
            if set(theirs.service.api_keys) & set(policy.service.api_keys):
                raise PolicyError(f"{file.path}: service.api_keys: {other.path.name} has the same key; make a new one")

    def _publish(self) -> None:
        files = self._files.values()
        by_name: dict[str, Protector | None] = {DEFAULT: self._bundled}
        by_name |= {file.path.stem: None for file in files if file.problem and not file.protector}
        by_name |= {file.protector.policy.tenant: file.protector for file in files if file.protector}
        self._by_name = by_name
        self.problems = [file.problem for file in files if file.problem]


def _stamp(path: Path) -> Stamp:
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return status.st_ctime_ns, status.st_size, status.st_ino
