"""IP addresses: `190.85.14.203`, `2800:e2:180:5a::1f`. A version and a price can be spelled like one."""

import re
from collections.abc import Iterable, Iterator
from ipaddress import IPv4Address, IPv6Address, ip_address
from itertools import product
from typing import Final

from presidio_co.entities import IP_ADDRESS
from presidio_co.recognizers.engine import labels
from presidio_co.recognizers.engine.findings import Finding
from presidio_co.recognizers.engine.folded import FoldedText
from presidio_co.recognizers.engine.lexicon import sections
from presidio_co.recognizers.engine.rule import Rule
from presidio_co.recognizers.engine.triggers import shapes

_CUES: Final = frozenset({"ip", "ips", "ipv", "addr", "host"})
_NUMBERED: Final = sections("number_cues")["numbered with dots"]
_IPV4 = r"\d{1,3}(?:\.\d{1,3}){3}"
_IPV6 = rf"(?:[\da-f]{{1,4}}|(?=::))(?::[\da-f]{{0,4}}){{1,6}}:(?:{_IPV4}|[\da-f]{{1,4}}|(?<=::))"
_ADDRESS: Final = re.compile(rf"(?<![a-z\d$])(?<!\d[.,'])(?:{_IPV6}|{_IPV4})(?![a-z\d]|[.']\d)", re.ASCII)
_IN_THOUSANDS: Final = re.compile(r"\d+(?:\.\d{3}){3}")
_OCTETS: Final = ("9", "99", "999")
_PUBLIC_RESOLVERS: Final = frozenset({"8.8.8.8", "8.8.4.4", "1.1.1.1", "1.0.0.1", "9.9.9.9"})


class IpAddressRecognizer(Rule):
    ENTITIES = (IP_ADDRESS,)

    def triggers(self) -> Iterable[str]:
        of_ipv4 = [f"9.{second}.{third}.9" for second, third in product(_OCTETS, _OCTETS)]
        of_ipv6 = [f":{''.join(group)}:" for size in (3, 4) for group in product("9a", repeat=size)]
        return shapes(*of_ipv4, *of_ipv6, "::", ":9:9")

    def find(self, folded: FoldedText) -> Iterator[Finding]:
        for found in _ADDRESS.finditer(folded.text, folded.first_digit - 30, folded.last_digit + 40):
            try:
                address = ip_address(found[0])
            except ValueError:
                continue
            if not _is_nobodys(address) and (scored := _score(folded, found, address)):
                yield Finding(*found.span(), IP_ADDRESS, *scored)


def _is_nobodys(address: IPv4Address | IPv6Address) -> bool:
    written = str(address)
    return address.is_loopback or address.is_unspecified or written.startswith("255.") or written in _PUBLIC_RESOLVERS


def _score(folded: FoldedText, found: re.Match[str], address: IPv4Address | IPv6Address) -> tuple[float, str] | None:
    written, before = found[0], folded.words_before(found.start(), 40)[-4:]
    nearest = next((word for word in reversed(folded.hint.key + before) if word in _CUES or word in _NUMBERED), "")
    if nearest in _CUES or (not nearest and not _CUES.isdisjoint(folded.hint.question)):
        return 0.95, "ip: announced"
    if address.version == 6:
        return (0.8, "ip: shape") if len(written) > 6 and any(map(str.isdigit, written)) else None
    first = written.partition(".")[0]
    if nearest or len(first) == 1 or written.endswith(".0.0"):
        return None
    if _IN_THOUSANDS.fullmatch(written) and not written.startswith("192.168."):
        is_an_amount = (
            len(first) < 3 or written.endswith("00") or folded.label_at(*found.span()).kind in labels.BUSINESS
        )
        return None if is_an_amount else (0.5, "ip: shape")
    return 0.7, "ip: shape"
