"""What a policy says under `service`."""

from typing import Annotated

from pydantic import Field

from presidio_co.policy.section import Section


class ServicePolicy(Section):
    """Who may call this tenant over HTTP."""

    api_keys: Annotated[tuple[Annotated[str, Field(pattern=r"^sha256:[0-9a-f]{64}$")], ...], Field(repr=False)] = ()
    """Hashes of the keys, as `presidio-co key` prints them."""
    open_stateless_routes: bool = False
    """Lets clients without a key use the routes that restore nothing."""
