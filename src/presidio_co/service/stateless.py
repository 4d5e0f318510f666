"""The pack's own routes that keep nothing."""

from typing import Any

from presidio_co.conversation.guarding import guard_options, trusted_tools
from presidio_co.numeric_guard.verification import as_json, verify_against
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
    """Check each figure against the tool inputs and results, as the policy's guard says."""
    settings, tally = call.protector.policy.settings(body.context), Tally()
    with call.tenant.audited("verify", tally):
        passages = trusted_tools(settings, body.tool_inputs, body.tool_results)
        return as_json(verify_against(body.text, passages, guard_options(settings, body.language), tally))


ROUTES = [
    Route("POST", "/anonymize/batch", anonymize_batch, Access.STATELESS, BatchRequest, BatchResult),
    Route("POST", "/verify", verify, Access.STATELESS, ReplyRequest, VerifyResult),
]
