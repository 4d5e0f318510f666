"""The pack inside other people's software. An SDK is imported only by the code that serves it."""

from typing import TYPE_CHECKING, TypeVar

from presidio_co.errors import InputError

if TYPE_CHECKING:
    from presidio_co.protector import Protector

__all__ = ["wrap"]

Client = TypeVar("Client")


def wrap(client: Client, protector: "Protector") -> Client:
    """A copy of an OpenAI or Anthropic client, sync or async, that protects each call as the gateway does."""
    packages = {base.__module__.partition(".")[0] for base in type(client).__mro__}
    sdk = next((name for name in ("openai", "anthropic") if name in packages), None)
    if sdk is None or not hasattr(client, "with_options"):
        raise InputError("wrap takes a client of the openai or the anthropic package, such as OpenAI()")

    from presidio_co.integrations.clients import protected_copy

    copy: Client = protected_copy(client, sdk, protector)
    return copy
