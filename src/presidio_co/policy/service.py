"""What a policy says under `service`."""

import re
from typing import Annotated

from pydantic import AfterValidator, Field

from presidio_co.policy.section import Section

_BASE_URL = re.compile(r"https?://(?:[\w.-]+|\[[0-9a-f:.]+\])(?::[0-9]{1,5})?(?:/[^\s?#]*)?", re.IGNORECASE)
_VARIABLE = re.compile(r"[A-Za-z_][A-Za-z0-9_]*")


def _is_a_base_url(url: str) -> str:
    if not _BASE_URL.fullmatch(url.strip()):
        raise ValueError("write a URL such as https://api.openai.com/v1, with no password or query")
    return url.strip()


def _names_a_variable(name: str) -> str:
    if not _VARIABLE.fullmatch(name):
        raise ValueError("write the name of an environment variable, such as OPENAI_API_KEY, and not the key")
    if name.upper().startswith(("PRESIDIO_CO_VAULT", "PRESIDIO_CO_PSEUDONYM", "PRESIDIO_CO_REDIS", "PRESIDIO_CO_WORK")):
        raise ValueError("that variable holds a secret of the pack's own, which must not reach a provider")
    return name


class Upstream(Section):
    """A provider, or a server that speaks its API."""

    base_url: Annotated[str, AfterValidator(_is_a_base_url)]
    """As the provider's SDK takes it: with /v1 for OpenAI, and without for Anthropic."""
    api_key_env: Annotated[str, AfterValidator(_names_a_variable)] | None = None
    """The environment variable that holds its key. Without one, no key is sent."""
    timeout: Annotated[float, Field(gt=0, le=86_400)] = 600
    """Seconds that it may stay silent, before its reply or within it."""


class GatewayPolicy(Section):
    """Where the gateway sends this tenant's calls."""

    openai: Upstream | None = None
    anthropic: Upstream | None = None
    allow_media: bool = False
    """Lets images, audio and files through, unscanned. It holds for `wrap` and the LangChain middleware too."""


class ServicePolicy(Section):
    """Who may call this tenant over HTTP, and which providers it calls."""

    api_keys: Annotated[tuple[Annotated[str, Field(pattern=r"^sha256:[0-9a-f]{64}$")], ...], Field(repr=False)] = ()
    """Hashes of the keys, as `presidio-co key` prints them."""
    open_stateless_routes: bool = False
    """Lets clients without a key use the routes that restore nothing."""
    gateway: GatewayPolicy = GatewayPolicy()
