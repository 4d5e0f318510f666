"""The pack's own routes that keep nothing."""

from typing import Any

from presidio_co import numeric_guard
from presidio_co.service.route import Access, Call, Route
from presidio_co.service.shapes import BatchRequest, BatchResult, ReplyRequest, VerifyResult
from presidio_co.tally import Tally


def anonymize_batch(call: Call, body: BatchRequest) -> dict[str, Any]:
    """Mask strings or records, and return them in the same order and shapes. A blocked item fails the batch."""
    items = call.protector.anonymize_batch(
        body.items, contacts=body.names or None, include=body.include, skip=body.skip or (), context=body.context
    )
    return {"items": list(items)}


def verify(call: Call, body: ReplyRequest) -> dict[str, Any]:
    """Replace with … each figure that no tool input or result holds."""
    settings, tally = call.protector.policy.settings(body.context), Tally()
    with call.tenant.audited("verify", tally):
        verified = numeric_guard.verify(
            body.text,
            tool_inputs=body.tool_inputs if settings.guard.trust_tool_inputs else (),
            tool_results=body.tool_results,
            language=body.language or settings.language,
            percent_from_fraction=settings.guard.percent_from_fraction,
        )
        tally.figures_replaced = verified.replaced
    return {"text": verified.text, "replaced": verified.replaced}


ROUTES = [
    Route("POST", "/anonymize/batch", anonymize_batch, Access.STATELESS, BatchRequest, BatchResult),
    Route("POST", "/verify", verify, Access.STATELESS, ReplyRequest, VerifyResult),
]
