"""What a route is: a plain function from a tenant and a body to a result, and who may call it."""

from collections.abc import Callable, Mapping
from enum import Enum, auto
from typing import Any, NamedTuple

from starlette.requests import Request
from starlette.responses import Response

from presidio_co.masking.tenant import Tenant
from presidio_co.protector import Protector
from presidio_co.service.lanes import Lanes
from presidio_co.service.wire import Body

ANY_METHOD = "ANY"


class Access(Enum):
    PUBLIC = auto()
    STATELESS = auto()
    """Needs a key, unless the tenant opens such routes."""
    RESTORING = auto()
    """Gives values back, or touches a conversation. A tenant cannot open it."""


class Call(NamedTuple):
    protector: Protector
    path: Mapping[str, str]
    """The parameters in the URL."""
    lanes: Lanes

    @property
    def tenant(self) -> Tenant:
        return self.protector._tenant


class Route(NamedTuple):
    method: str
    path: str
    handler: Callable[[Call, Any], Any]
    """Its docstring describes the route in the OpenAPI docs. It returns JSON-like data, or a `Response`."""
    access: Access
    body: type[Body] | None
    result: Any
    """The type of the response, for the docs."""
    streams: bool = False
    """The handler is given the request, and reads the body itself."""
    failure: Callable[[Exception, Request], Response] | None = None
    """Reports an error, where the route's clients expect another shape than the service's own."""

    @property
    def is_duplex(self) -> bool:
        """Its body and its response are JSON Lines, and flow at once."""
        return self.streams and self.body is not None
