"""Who may call a route."""

from starlette.exceptions import HTTPException
from starlette.requests import Request

from presidio_co.policy.service import ServicePolicy
from presidio_co.service import keys
from presidio_co.service.route import Access
from presidio_co.service.settings import Settings, is_loopback


class Gate:
    def __init__(self, settings: Settings) -> None:
        self._on_loopback = is_loopback(settings.host)
        self._allow_no_keys = settings.allow_no_keys

    def check(self, request: Request, access: Access, policy: ServicePolicy) -> None:
        if access is Access.PUBLIC or (access is Access.STATELESS and policy.open_stateless_routes):
            return
        if policy.api_keys:
            if not any(keys.is_among(key, policy.api_keys) for key in _offered(request)):
                raise _refusal("send one of this tenant's API keys, as `Authorization: Bearer KEY`")
        elif not self._is_open_without_keys(request, access):
            raise _refusal("this route needs an API key and the tenant has none; see `presidio-co key --help`")

    def _is_open_without_keys(self, request: Request, access: Access) -> bool:
        if access is Access.STATELESS:
            return self._on_loopback or self._allow_no_keys
        # A web page can reach loopback by pointing its own name at it, but it cannot forge the Host header.
        host = request.headers.get("host", "")
        name = host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]
        return self._on_loopback and is_loopback(name)


def _offered(request: Request) -> list[str]:
    scheme, _, credentials = request.headers.get("authorization", "").partition(" ")
    bearer = credentials.strip() if scheme.lower() == "bearer" else None
    return [key for key in (bearer, request.headers.get("x-api-key")) if key]


def _refusal(message: str) -> HTTPException:
    return HTTPException(401, message, headers={"WWW-Authenticate": "Bearer"})
