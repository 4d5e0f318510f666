"""A request's way: find the tenant, check the key, read the body, then work where it stalls no one else."""

from typing import Any

from anyio import CapacityLimiter, to_thread
from starlette.requests import Request
from starlette.responses import Response

from presidio_co.policy.model import Policy
from presidio_co.service.access import Gate
from presidio_co.service.route import Access, Call, Route
from presidio_co.service.tenants import DEFAULT, Tenants
from presidio_co.service.wire import SMALL_BODY_BYTES, chunks_of, json_response, parse

LARGE_BODY_BYTES = 128 * 1024


class Dispatcher:
    def __init__(self, tenants: Tenants, gate: Gate) -> None:
        self._tenants, self._gate = tenants, gate
        # Threads share one interpreter. Large requests take turns, so that together they get no more than one share.
        self._large_lane = CapacityLimiter(1)

    async def respond(self, route: Route, request: Request) -> Response:
        name = request.path_params.get("tenant", DEFAULT)
        call = Call(self._tenants.get(name), request.path_params)
        request.scope["tenant"] = name
        policy = call.protector.policy
        self._gate.check(request, route.access, policy.service)
        if route.streams:
            return _as_response(await route.handler(call, request))
        raw = b"".join([chunk async for chunk in chunks_of(request)])

        def read() -> Any:
            return parse(route.body, raw) if route.body else None

        if len(raw) > SMALL_BODY_BYTES:
            lane = self._large_lane if len(raw) > LARGE_BODY_BYTES else None
            return await to_thread.run_sync(lambda: _as_response(route.handler(call, read())), limiter=lane)
        body = read()
        may_wait_for_vault = route.access is Access.RESTORING
        if may_wait_for_vault or (body and (body.is_slow() or _is_slow(policy))):
            return _as_response(await to_thread.run_sync(route.handler, call, body))
        return _as_response(route.handler(call, body))


def _is_slow(policy: Policy) -> bool:
    """The model takes milliseconds on the shortest text, and a pattern can run until it times out."""
    return any(settings.use_model or settings.patterns for settings in (policy, *policy.contexts.values()))


def _as_response(result: Any) -> Response:
    return result if isinstance(result, Response) else json_response(result)
