"""Where a tenant's work waits within one process, and whether it has been too slow to stay beside other tenants'."""

import asyncio
import time
from collections.abc import Callable
from typing import Any, TypeVar

from anyio import CapacityLimiter, to_thread

LARGE_BODY_BYTES = 16 * 1024
HUGE_BODY_BYTES = 512 * 1024

QUICK_SECONDS = 0.002
"""What a step may take of the processor. The rest is the tenant's debt."""
MOST_DEBT_SECONDS = 0.02
DEBT_FORGIVEN_EACH_SECOND = 0.02
DEBT_FORGIVEN_EACH_STEP = 0.0002
"""Or a busy tenant would be slow for its rare long message."""
SLOW_FOR_SECONDS = 60

Result = TypeVar("Result")


class Lanes:
    """One tenant's, so that no queue holds two tenants."""

    def __init__(self) -> None:
        self.on_the_loop = asyncio.Lock()
        # Threads share one interpreter, so more of them only slow each other. Each size queues on its own.
        self._short, self._large, self._huge = CapacityLimiter(2), CapacityLimiter(2), CapacityLimiter(1)
        self._debt = self._charged_at = self._slow_until = 0.0
        self._longest_body = 0

    def note_body(self, size: int) -> None:
        self._longest_body = max(self._longest_body, size)

    def may_restore_too_much(self, raw: bytes) -> bool:
        """A short body can repeat the token of a value as long as the longest body that stored any."""
        return max(raw.count(b"["), raw.count(b"_")) * self._longest_body > 2 * HUGE_BODY_BYTES

    @property
    def is_slow(self) -> bool:
        return time.monotonic() < self._slow_until

    def mark_slow(self) -> None:
        self._slow_until = time.monotonic() + SLOW_FOR_SECONDS

    async def in_a_thread(self, size: int, work: Callable[..., Result], *arguments: Any) -> Result:
        """For work on so many bytes. Large work is expected to be slow, and says nothing of the tenant's other work."""
        if size > LARGE_BODY_BYTES:
            lane = self._huge if size > HUGE_BODY_BYTES else self._large
            return await to_thread.run_sync(work, *arguments, limiter=lane)
        return await to_thread.run_sync(self.timed, work, *arguments, limiter=self._short)

    def timed(self, work: Callable[..., Result], *arguments: Any) -> Result:
        started = time.thread_time()
        try:
            return work(*arguments)
        finally:
            if (excess := time.thread_time() - started - QUICK_SECONDS) > 0:
                self._charge(excess)
            else:
                self._debt -= DEBT_FORGIVEN_EACH_STEP

    def _charge(self, seconds: float) -> None:
        now = time.monotonic()
        left = max(0, self._debt - (now - self._charged_at) * DEBT_FORGIVEN_EACH_SECOND)
        self._debt, self._charged_at = min(left, MOST_DEBT_SECONDS) + seconds, now
        if self._debt > MOST_DEBT_SECONDS:
            self.mark_slow()
