"""Joins two scans of a text with markup. `C&eacute;dula` is a cue only as rendered, but a password may hold `&lt;`."""

from presidio_co.recognizers.core.passage import Finding, Scan, apart_from
from presidio_co.text.markup import Rendered


def joined(rendered: Rendered, of_rendered: Scan, of_written: Scan) -> Scan:
    """Where they overlap the rendered one wins, since it leaves the tags around a value alone."""
    findings = _as_written(rendered, of_rendered.findings)
    others = [span for span in of_written.findings if not rendered.is_markup(span.start, span.end)]
    findings = sorted(findings + apart_from(findings, others))
    return Scan(findings, apart_from(findings, _as_written(rendered, of_rendered.doubts)))


def _as_written(rendered: Rendered, spans: list[Finding]) -> list[Finding]:
    return [span._replace(start=rendered.to_written(span.start), end=rendered.to_written(span.end)) for span in spans]
