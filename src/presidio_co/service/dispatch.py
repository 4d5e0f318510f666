"""A request's way: check the key, read the body, then work where it stalls no one else."""

from typing import Any

from anyio import CapacityLimiter, to_thread
from starlette.requests import Request
from starlette.responses import Response

from presidio_co.policy.model import Policy
from presidio_co.service.access import Gate
from presidio_co.service.route import Access, Call, Route
from presidio_co.service.wire import SMALL_BODY_BYTES, chunks_of, json_response, parse

LARGE_BODY_BYTES = 32 * 1024
HUGE_BODY_BYTES = 512 * 1024


class Dispatcher:
    def __init__(self, gate: Gate) -> None:
        self._gate = gate
        # Threads share one interpreter, so more of them only slow each other. Each kind of work queues on its own.
        self._huge_lane = CapacityLimiter(1)
        self._large_lane = CapacityLimiter(2)
        self._medium_lane = CapacityLimiter(2)
        self._slow_lane = CapacityLimiter(4)
        self._vault_lane = CapacityLimiter(4)

    async def respond(self, route: Route, call: Call, request: Request) -> Response:
        policy = call.protector.policy
        self._gate.check(request, route.access, policy.service)
        if route.streams:
            return _as_response(await route.handler(call, request))
        raw = b"".join([chunk async for chunk in chunks_of(request)])

        def read() -> Any:
            return parse(route.body, raw) if route.body else None

        if len(raw) > HUGE_BODY_BYTES:
            lane = self._huge_lane
        elif len(raw) > LARGE_BODY_BYTES:
            lane = self._large_lane
        elif route.access is Access.RESTORING:
            lane = self._vault_lane
        elif len(raw) > SMALL_BODY_BYTES:
            lane = self._medium_lane
        elif (body := read()) and (body.is_slow() or _is_slow(policy)):
            lane = self._slow_lane
        else:
            return _as_response(route.handler(call, body))
        return await to_thread.run_sync(lambda: _as_response(route.handler(call, read())), limiter=lane)


def _is_slow(policy: Policy) -> bool:
    """The model takes milliseconds on the shortest text, and a pattern can run until it times out."""
    return any(settings.use_model or settings.patterns for settings in (policy, *policy.contexts.values()))


def _as_response(result: Any) -> Response:
    return result if isinstance(result, Response) else json_response(result)
