"""Carries an exchange between an SDK and the HTTP client that it had."""

from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

import httpx2
from anyio import CancelScope, to_thread

from presidio_co.errors import InputError, PresidioCoError
from presidio_co.integrations.providers.apis import api_at, unknown_route
from presidio_co.integrations.providers.exchange import CONVERSATION_HEADER, SUBJECT_HEADER, Exchange
from presidio_co.integrations.providers.format import Provider
from presidio_co.integrations.turn import Turn
from presidio_co.protector import Protector

_OF_THE_OLD_BODY = ("content-length", "content-encoding", "transfer-encoding")


class Carrier(Exception):
    """Takes one of the pack's errors through an SDK."""

    def __init__(self, error: PresidioCoError) -> None:
        self.error = error


class _Transport:
    def __init__(self, http: Any, protector: Protector, provider: Provider, carrier: type[Carrier]) -> None:
        self._http, self._protector, self._provider, self._carrier = http, protector, provider, carrier

    def _start(self, request: httpx2.Request) -> tuple[Exchange, Any]:
        if (api := api_at(request.method, request.url.path, self._provider)) is None:
            Turn(self._protector).refused()
            raise InputError(unknown_route())
        exchange = Exchange(self._protector, api, self._provider)
        body = exchange.request(request.content, request.headers.raw)
        headers = _without(request.headers, CONVERSATION_HEADER.lower(), SUBJECT_HEADER.lower())
        return exchange, self._http.build_request(
            request.method, str(request.url), headers=headers, content=body, extensions=request.extensions
        )

    @contextmanager
    def _carried(self) -> Iterator[None]:
        try:
            yield
        except PresidioCoError as error:
            raise self._carrier(error) from None


class Transport(_Transport, httpx2.BaseTransport):
    def handle_request(self, request: httpx2.Request) -> httpx2.Response:
        with self._carried():
            exchange, outgoing = self._start(request)
            stream = _Events(exchange)
            try:
                reply = stream.reply = self._http.send(outgoing, stream=True, follow_redirects=False)
                if exchange.is_streamed(reply):
                    return _response(reply, stream=stream)
                raw = b"".join(map(exchange.counted, reply.iter_bytes()))
                response = _response(reply, content=exchange.reply(raw) if reply.is_success else raw)
            except BaseException:
                stream.end()
                raise
            stream.end()
            return response

    def close(self) -> None:
        self._http.close()


class AsyncTransport(_Transport, httpx2.AsyncBaseTransport):
    async def handle_async_request(self, request: httpx2.Request) -> httpx2.Response:
        with self._carried():
            exchange, outgoing = await to_thread.run_sync(self._start, request)
            stream = _AsyncEvents(exchange)
            try:
                reply = stream.reply = await self._http.send(outgoing, stream=True, follow_redirects=False)
                if exchange.is_streamed(reply):
                    return _response(reply, stream=stream)
                raw = b"".join([exchange.counted(chunk) async for chunk in reply.aiter_bytes()])
                body = await to_thread.run_sync(exchange.reply, raw) if reply.is_success else raw
            except BaseException:
                await stream.end()
                raise
            await stream.end()
            return _response(reply, content=body)

    async def aclose(self) -> None:
        await self._http.aclose()


class _Events(httpx2.SyncByteStream):
    def __init__(self, exchange: Exchange) -> None:
        self._exchange = exchange
        self.reply: Any = None

    def __iter__(self) -> Iterator[bytes]:
        try:
            yield from map(self._exchange.event, self._exchange.events_of(self.reply))
            self._exchange.close_stream()
        except Exception:
            self.end()
            raise

    def close(self) -> None:
        self.end(abandoned=True)

    def end(self, *, abandoned: bool = False) -> None:
        if self.reply is not None:
            self.reply.close()
        self._exchange.end(abandoned=abandoned)


class _AsyncEvents(httpx2.AsyncByteStream):
    def __init__(self, exchange: Exchange) -> None:
        self._exchange = exchange
        self.reply: Any = None

    async def __aiter__(self) -> AsyncIterator[bytes]:
        try:
            async for event in self._exchange.events_of(self.reply):
                yield self._exchange.event(event)
            self._exchange.close_stream()
        except Exception:
            await self.end()
            raise

    async def aclose(self) -> None:
        await self.end(abandoned=True)

    async def end(self, *, abandoned: bool = False) -> None:
        with CancelScope(shield=True):
            if self.reply is not None:
                await self.reply.aclose()
            await to_thread.run_sync(partial(self._exchange.end, abandoned=abandoned))


def _response(reply: Any, **body: Any) -> httpx2.Response:
    return httpx2.Response(reply.status_code, headers=_without(reply.headers, "location"), **body)


def _without(headers: httpx2.Headers, *unwanted: str) -> list[tuple[bytes, bytes]]:
    return [(name, value) for name, value in headers.raw if name.decode().lower() not in unwanted + _OF_THE_OLD_BODY]
