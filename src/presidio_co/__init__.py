"""Hides personal data in Colombian chat and keeps the business."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from presidio_co.errors import (
    Blocked,
    InputError,
    LimitError,
    NotInVault,
    PolicyError,
    PresidioCoError,
    ProviderError,
    ScanError,
    VaultError,
)

if TYPE_CHECKING:
    from presidio_co.conversation.conversation import Conversation
    from presidio_co.conversation.reply import Reply
    from presidio_co.integrations.engines import install
    from presidio_co.policy.loader import load_policy
    from presidio_co.policy.model import Policy
    from presidio_co.protector import Protector
    from presidio_co.recognizers.names.directory import Contact, Directory
    from presidio_co.vault.memory import MemoryVault
    from presidio_co.vault.redis import RedisVault

__all__ = [
    "Blocked",
    "Contact",
    "Conversation",
    "Directory",
    "InputError",
    "LimitError",
    "MemoryVault",
    "NotInVault",
    "Policy",
    "PolicyError",
    "PresidioCoError",
    "Protector",
    "ProviderError",
    "RedisVault",
    "Reply",
    "ScanError",
    "VaultError",
    "install",
    "load_policy",
]

# Presidio takes seconds to import, and `presidio-co --help` must not wait for it.
_MODULES = {
    "Contact": "recognizers.names.directory",
    "Conversation": "conversation.conversation",
    "Directory": "recognizers.names.directory",
    "MemoryVault": "vault.memory",
    "Policy": "policy.model",
    "Protector": "protector",
    "RedisVault": "vault.redis",
    "Reply": "conversation.reply",
    "install": "integrations.engines",
    "load_policy": "policy.loader",
}


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
