"""The providers' own routes, served under each tenant and forwarded to the provider that its policy names."""

import asyncio
import os
import re
from collections.abc import AsyncIterator, Coroutine, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any, TypeVar
from urllib.parse import quote

import httpx2
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response, StreamingResponse
from starlette.types import Receive, Scope, Send

from presidio_co.errors import InputError, ProviderError
from presidio_co.integrations.providers.apis import APIS, unknown_route
from presidio_co.integrations.providers.exchange import Exchange
from presidio_co.integrations.providers.format import ANTHROPIC, OPENAI, Api, Provider
from presidio_co.policy.service import Upstream
from presidio_co.service import request_ids
from presidio_co.service.failures import describe
from presidio_co.service.lanes import Lanes
from presidio_co.service.route import ANY_METHOD, Access, Call, Route
from presidio_co.service.wire import SMALL_BODY_BYTES, chunks_of, json_response
from presidio_co.tally import Tally
from presidio_co.text.json_bytes import from_json, to_json

CONNECT_SECONDS = 10
_HEADERS_OUT = ("anthropic-version", "anthropic-beta", "openai-beta", "openai-organization", "openai-project")
_QUERY_OUT = ("beta", "api-version", "limit", "after_id", "before_id")
_HEADERS_BACK = re.compile(
    r"retry-after(-ms)?|x-should-retry|(x-)?request-id|(.*-)?ratelimit(-.*)?|openai-processing-ms"
)
_SHORTEST_SECRET = 8
"""A local server's key is often a mere word, such as `none`."""
_MODEL_ID = re.compile(r"\w[\w.:@-]*(/\w[\w.:@-]*)*", re.ASCII)

Result = TypeVar("Result")


class Gateway:
    def __init__(self) -> None:
        # A bare transport follows no redirect or proxy, and keeps no cookie that one tenant could send for another.
        limits = httpx2.Limits(max_connections=None, max_keepalive_connections=32)
        self._transport = httpx2.AsyncHTTPTransport(limits=limits)

    @property
    def routes(self) -> list[Route]:
        route = partial(Route, access=Access.RESTORING, body=None, result=None, streams=True, failure=_failure)
        known = [
            route(api.method, "/v1" + api.path.replace("{model}", "{model:path}"), partial(self._forward, api))
            for api in APIS
        ]
        return [*known, route(ANY_METHOD, "/v1/{other:path}", _refuse)]

    async def close(self) -> None:
        await self._transport.aclose()

    async def _forward(self, api: Api, call: Call, request: Request) -> Response:
        with _audited_if_refused(call):
            provider, upstream = _upstream_of(api, call, request)
            url, key = _url(api, provider, upstream, call, request), _key_of(upstream)
            raw = b"".join([chunk async for chunk in chunks_of(request)])
        exchange = Exchange(call.protector, api, provider)
        body = await call.lanes.in_a_thread(len(raw), exchange.request, raw, request.headers.raw)
        headers = [(name, value) for name, value in request.headers.raw if name.decode() in _HEADERS_OUT]
        headers += [(b"content-type", b"application/json"), (b"user-agent", b"presidio-co")]
        if key:
            headers += [(name.encode(), f"{scheme}{key}".encode()) for name, scheme in provider.key_headers.items()]
        timeout = httpx2.Timeout(upstream.timeout, connect=min(CONNECT_SECONDS, upstream.timeout)).as_dict()
        outgoing = httpx2.Request(api.method, url, headers=headers, content=body, extensions={"timeout": timeout})
        relay = _Relay(exchange, provider, key, call.lanes)
        try:
            response = await _while_connected(request.receive, relay.start(self._transport, outgoing))
        except BaseException as error:
            await relay.end(abandoned=isinstance(error, ClientDisconnect))
            raise
        if not isinstance(response, _EventStream):
            await relay.end()
        return response


class _Relay:
    """Carries one reply from the provider to the client."""

    def __init__(self, exchange: Exchange, provider: Provider, key: str, lanes: Lanes) -> None:
        self._exchange, self._provider, self._key, self._lanes = exchange, provider, key, lanes
        self._reply: httpx2.Response | None = None

    async def start(self, transport: httpx2.AsyncBaseTransport, request: httpx2.Request) -> Response:
        exchange = self._exchange
        with _provider_failures():
            reply = self._reply = await transport.handle_async_request(request)
            reply.request = request
            if 300 <= reply.status_code < 400:
                raise ProviderError("the provider answered with a redirect, which is not followed; check base_url")
            headers = {name: value for name, value in reply.headers.items() if _HEADERS_BACK.fullmatch(name)}
            if request_ids.CURRENT.get().is_given:
                headers.pop(request_ids.HEADER.decode(), None)
            if exchange.is_streamed(reply):
                return _EventStream(self._events(reply), headers, self)
            raw = b"".join([exchange.counted(chunk) async for chunk in reply.aiter_bytes()])
        body = await self._lanes.in_a_thread(
            len(raw), exchange.reply if reply.is_success else partial(self._error, reply), raw
        )
        return Response(body, reply.status_code, headers, "application/json")

    async def end(self, *, abandoned: bool = False) -> None:
        if self._reply:
            await self._reply.aclose()
        await self._lanes.in_a_thread(0, partial(self._exchange.end, abandoned=abandoned))

    async def _events(self, reply: httpx2.Response) -> AsyncIterator[bytes]:
        """A failure becomes the last event, since the status has been sent by then."""
        exchange = self._exchange
        try:
            with _provider_failures():
                async for event in exchange.events_of(reply):
                    if (size := len(event.data)) > SMALL_BODY_BYTES:
                        yield await self._lanes.in_a_thread(size, exchange.event, event)
                    else:
                        yield self._lanes.timed(exchange.event, event)
            exchange.close_stream()
        except Exception as error:
            status, body = describe(error)
            yield exchange.failure_event(status, body["error"])

    def _error(self, reply: httpx2.Response, raw: bytes) -> bytes:
        """As it came, unless it quotes the provider's key or is a proxy's page."""
        if len(self._key) >= _SHORTEST_SECRET:
            raw = raw.replace(self._key.encode(), b"...")
        with suppress(InputError):
            from_json(raw)
            return raw
        return to_json(self._provider.error(reply.status_code, f"the provider answered {reply.status_code}"))


class _EventStream(StreamingResponse):
    def __init__(self, events: AsyncIterator[bytes], headers: dict[str, str], relay: _Relay) -> None:
        unbuffered = {"Cache-Control": "no-cache", "X-Accel-Buffering": "no"}
        super().__init__(events, headers=headers | unbuffered, media_type="text/event-stream")
        self._relay = relay

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        # Starlette's own version notices that the client left only when there is something to send.
        abandoned = True
        try:
            with suppress(ClientDisconnect):
                await _while_connected(receive, self.stream_response(send))
                abandoned = False
        finally:
            try:
                await self._relay.end(abandoned=abandoned)
            except Exception as error:
                describe(error)  # Logs it. Left to uvicorn, its message would be logged too.


async def _while_connected(receive: Receive, work: Coroutine[Any, Any, Result]) -> Result:
    """The body has been read, so all that can still arrive is the news that the client left."""
    working, leaving = asyncio.ensure_future(work), asyncio.ensure_future(receive())
    try:
        await asyncio.wait([working, leaving], return_when=asyncio.FIRST_COMPLETED)
    finally:
        leaving.cancel()
        if working.cancel():
            await asyncio.wait([working])
    if working.cancelled():
        raise ClientDisconnect
    return working.result()


async def _refuse(call: Call, request: Request) -> Response:
    with _audited_if_refused(call):
        raise HTTPException(404, unknown_route())


@contextmanager
def _audited_if_refused(call: Call) -> Iterator[None]:
    try:
        yield
    except Exception:
        call.tenant.audit("protect", Tally(failed=True))
        raise


@contextmanager
def _provider_failures() -> Iterator[None]:
    try:
        yield
    except httpx2.TimeoutException:
        raise HTTPException(504, "the provider did not answer in time") from None
    except httpx2.HTTPError as error:
        raise ProviderError(f"the connection to the provider failed ({type(error).__name__})") from None


def _provider_of(request: Request) -> Provider:
    """Both have `/v1/models`, but only Anthropic's clients send its version."""
    is_anthropic = "anthropic-version" in request.headers or "/v1/messages" in request.scope["path"]
    return ANTHROPIC if is_anthropic else OPENAI


def _upstream_of(api: Api, call: Call, request: Request) -> tuple[Provider, Upstream]:
    provider = _provider_of(request) if len(api.providers) > 1 else api.providers[0]
    if (upstream := getattr(call.protector.policy.service.gateway, provider.name)) is None:
        raise HTTPException(404, f"this tenant's policy names no provider under service.gateway.{provider.name}")
    return provider, upstream


def _url(api: Api, provider: Provider, upstream: Upstream, call: Call, request: Request) -> httpx2.URL:
    model = call.path.get("model")
    if model is not None and not _MODEL_ID.fullmatch(model):
        raise HTTPException(404, "no such model")
    path = provider.prefix + api.path.format(model=quote(model or "", safe=":@"))
    query = {name: value for name, value in request.query_params.items() if name in _QUERY_OUT}
    return httpx2.URL(upstream.base_url.rstrip("/") + path, params=query or None)


def _key_of(upstream: Upstream) -> str:
    if upstream.api_key_env is None:
        return ""
    if not (key := os.environ.get(upstream.api_key_env, "").strip()):
        raise HTTPException(503, f"the provider's key is missing: the server has no variable {upstream.api_key_env}")
    return key


def _failure(error: Exception, request: Request) -> Response:
    status, body = describe(error)
    response = json_response(_provider_of(request).error(status, body["error"]), status)
    if isinstance(error, HTTPException):
        response.headers.update(error.headers or {})
    return response
