"""What a policy file may say. The descriptions become the JSON Schema that editors show."""

import hashlib
import re
from typing import Annotated, Any, Literal

from presidio_anonymizer.entities import OperatorConfig
from pydantic import (
    BeforeValidator,
    Field,
    PrivateAttr,
    SecretStr,
)

from presidio_co.entities import TYPES, type_of
from presidio_co.errors import PolicyError, suggestion
from presidio_co.policy.allowed import Allowed
from presidio_co.policy.guard import GuardPolicy
from presidio_co.policy.section import AnyCase, Regex, Section, Text
from presidio_co.policy.service import ServicePolicy
from presidio_co.recognizers.engine.findings import DEFAULT_THRESHOLD
from presidio_co.recognizers.names.directory import Directory

SHORTEST_SALT = 16
UNTYPED = "DATO"
"""The type of a declared field that names none."""

_VARIABLE = re.compile(r"\$\{.+\}|^\{\{.+\}\}$|^(?:\$\(.+\)|\$[A-Z_][A-Z0-9_]*|%\w+%|(?:\$?env:|os\.environ/)\w+)$")


def _upper_case(value: Any) -> Any:
    return value.strip().upper() if isinstance(value, str) else value


def _decimal_point(value: Any) -> Any:
    return value.replace(",", ".") if isinstance(value, str) else value


def _is_no_variable(salt: Any) -> Any:
    if isinstance(salt, str) and _VARIABLE.search(salt):
        raise ValueError("variables are not expanded; to read it from the environment, write `salt_env: NAME`")
    return salt


Score = Annotated[float, Field(ge=0, le=1), BeforeValidator(_decimal_point)]
EntityName = Annotated[str, Field(pattern=r"^[A-Z][A-Z0-9_]{1,39}$"), BeforeValidator(_upper_case)]
Operator = Literal["replace", "tokenize", "pseudonym", "fake", "ellipsis", "mask", "hash", "redact", "keep"]
Action = Literal["redact", "review", "monitor", "block", "off"]
OPERATOR_OF_OPTION = {
    "label": "replace",
    **dict.fromkeys(["masking_char", "chars_to_mask", "from_end"], "mask"),
    **dict.fromkeys(["hash_type", "salt"], "hash"),
}


class EntityPolicy(Section):
    """How one entity type is treated."""

    action: Annotated[Action, AnyCase] = "redact"
    """review redacts and flags the request; monitor only audits; block refuses the text; off leaves the value."""
    operator: Annotated[Operator, AnyCase] = "replace"
    """What stands in for the value. Only `tokenize` can be undone."""
    threshold: Score = DEFAULT_THRESHOLD
    """The lowest score that counts. Findings under it are reported as candidates."""
    label: Text | None = None
    """What `replace` writes, such as «DOC»."""
    masking_char: Annotated[str, Field(min_length=1, max_length=1)] = "*"
    """For `mask`."""
    chars_to_mask: Annotated[int, Field(ge=1)] | None = None
    """For `mask`. By default, all."""
    from_end: bool = False
    """For `mask`."""
    hash_type: Annotated[Literal["sha256", "sha512"], AnyCase] = "sha256"
    """For `hash`."""
    salt: Annotated[SecretStr, Field(min_length=SHORTEST_SALT), BeforeValidator(_is_no_variable)] | None = None
    """For `hash`. Without one, each occurrence gets a random salt."""
    salt_env: Annotated[str, Field(pattern=r"^[A-Za-z_][A-Za-z0-9_]*$")] | None = None
    """For `hash`: the environment variable that holds the salt."""

    @property
    def hides(self) -> bool:
        """Whether the value goes through an operator, even `keep`, or blocks the text."""
        return self.action not in ("monitor", "off")

    @property
    def withholds(self) -> bool:
        """Whether the model never reads the value."""
        return self.hides and (self.operator != "keep" or self.action == "block")

    def operator_config(self, entity_type: str) -> OperatorConfig:
        params: dict[str, Any] = {}
        if self.operator in ("replace", "tokenize"):
            params = {"new_value": self.label or type_of(entity_type).label}
        elif self.operator == "mask":
            everything = 2**31
            params = self.model_dump(include={"masking_char", "from_end"})
            params["chars_to_mask"] = self.chars_to_mask or everything
        elif self.operator == "hash":
            params = {"hash_type": self.hash_type} | ({"salt": self.salt.get_secret_value()} if self.salt else {})
        return OperatorConfig(self.operator, params)


class FieldPolicy(EntityPolicy):
    """What a key or a column holds. Its values are masked whole, as `entities` says unless it says otherwise."""

    entity: EntityName = UNTYPED
    """One of the pack's types, or of `patterns`. Without one, the value stands in as «DATO»."""


class TenantPattern(Section):
    """A code of the tenant's own, such as a membership number."""

    entity: EntityName
    """One of the pack's types, or a new name such as SOCIO, which then stands in as «SOCIO» or [SOCIO_1]."""
    regex: Annotated[Regex, Field(repr=False)]
    """Case and accents do not matter. A group named `value` narrows what is masked."""
    score: Score = 0.85
    """Compared with the type's threshold."""
    context: tuple[Text, ...] = ()
    """If given, one of these words must stand in the text, its key or the previous message."""


class Settings(Section):
    """What a context may override."""

    language: Annotated[str, Field(pattern=r"^(es|en|da|de)([-_][a-z0-9]{2,3})?$"), AnyCase] = "es"
    """The language of replies: es, en, da or de, with or without a region."""
    recognizers: tuple[Annotated[str, AnyCase], ...] = ()
    """The recognizers that run. Their order is fixed, whatever the order here."""
    tagger: bool = True
    """Asks the learned tagger about names, health data, addresses and secrets. With false, only the rules run."""
    use_model: bool = False
    """Asks es_core_news_md for a second opinion on names."""
    defaults: EntityPolicy = EntityPolicy()
    """Applies to every type, except where `entities` says otherwise."""
    entities: dict[EntityName, EntityPolicy] = Field({})
    """By entity type. Naming a type turns its recognizers on if none of them runs."""
    fields: dict[Text, FieldPolicy] = Field({})
    """By key, dotted path or column title, in any case and with `*` for any part."""
    allow: Annotated[tuple[Allowed, ...], Field(repr=False)] = ()
    """Values that are never masked, however spelled, and files and patterns of them. Adds to the inherited list."""
    patterns: tuple[TenantPattern, ...] = ()
    """The tenant's own patterns. Adds to the inherited list."""
    spare_money: bool = False
    """Spares a run of seven or more digits that is marked as money, such as $1500000."""
    guard: GuardPolicy = GuardPolicy()
    scan_replies: bool = False
    """Masks personal data that the model writes and that no token stands for."""
    starts_in_reasoning: bool = False
    """The model's replies begin inside a <think> block whose opening tag is not sent."""

    @property
    def entity_types(self) -> list[str]:
        own = [each.entity for each in self.patterns] + [each.entity for each in self.fields.values()]
        return list(dict.fromkeys([*TYPES, *own]))

    @property
    def allowed_values(self) -> tuple[str, ...]:
        """Those that `allow` lists itself, without its files and patterns."""
        return tuple(entry for entry in self.allow if isinstance(entry, str))

    def for_entity(self, entity_type: str) -> EntityPolicy:
        own = self.entities.get(entity_type)
        return self.defaults.model_copy(update=own.model_dump(exclude_unset=True)) if own else self.defaults

    def for_field(self, name: str) -> EntityPolicy:
        own = self.fields[name]
        options = own.model_dump(exclude_unset=True, exclude={"entity"})
        inherited = self.for_entity(own.entity)
        # Whoever names an operator for a column wants it applied, even if its type is off elsewhere.
        action = {"action": "redact"} if "operator" in options and not inherited.hides else {}
        return inherited.model_copy(update=action | options)


class PolicyFile(Settings):
    """A presidio-co policy."""

    version: Annotated[int, Field(ge=1, le=1)] = 1
    """The format of this file."""
    extends: Text | None = None
    """A bundled policy, or a path from this file's folder. By default, `default`."""
    tenant: Text = "default"
    """Names the tenant in audit events and scopes its tokens. By default, the file's name."""
    contacts: Text | None = None
    """A file of contacts and team members, as a path from this file's folder."""
    contexts: dict[Text, Settings] = Field({})
    """Overrides, by the name that a call passes as `context`."""
    service: ServicePolicy = ServicePolicy()


class Policy(PolicyFile):
    """A policy with its parents merged in and its contacts read. `load_policy` makes one."""

    _directory: Directory | None = PrivateAttr(None)
    _is_loaded: bool = PrivateAttr(False)

    @property
    def directory(self) -> Directory | None:
        return self._directory

    @property
    def fingerprint(self) -> str:
        """Changes with the settings. It covers no personal value, since a hash of a phone is a phone."""
        settings = self.model_dump_json(
            exclude={"allow": True, "service": True, "contacts": True, "contexts": {"__all__": {"allow"}}}
        )
        return hashlib.sha256(f"{settings}{len(self.allow)}".encode()).hexdigest()[:16]

    def settings(self, context: str | None) -> Settings:
        if context is None:
            return self
        if context not in self.contexts:
            raise PolicyError(f"the policy of {self.tenant} has no such context; {suggestion(context, self.contexts)}")
        return self.contexts[context]
