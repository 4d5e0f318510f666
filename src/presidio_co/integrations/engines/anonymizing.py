"""A policy's operators for a stock `AnonymizerEngine`, and what that engine needs to apply them as `Protector` does."""

from collections.abc import Mapping, Sequence
from typing import Any, NoReturn

from presidio_anonymizer import AnonymizerEngine
from presidio_anonymizer.entities import ConflictResolutionStrategy, EngineResult, OperatorConfig

from presidio_co.errors import Blocked
from presidio_co.masking.tenant import Profile
from presidio_co.masking.treatment import OWN_OPERATORS
from presidio_co.operators import TokenizeOperator
from presidio_co.recognizers.names.directory import Directory
from presidio_co.text.tokens import TOKEN
from presidio_co.vault.token_map import TokenMap


class _PolicyConfig(OperatorConfig):
    def __repr__(self) -> str:
        # Presidio's would print the parameters, a salt among them.
        return f"OperatorConfig({self.operator_name!r})"

    __str__ = __repr__


class Operators(dict[str, OperatorConfig]):
    """As they come, `tokenize` acts as `replace`, so an engine that requests share gathers no values."""

    def with_tokens(self, token_map: TokenMap) -> "Operators":
        """A copy that tokenizes into this map. Make a map for each request."""
        return Operators(
            (name, _PolicyConfig("tokenize", {**config.params, "token_map": token_map}))
            if config.operator_name == "tokenize"
            else (name, config)
            for name, config in self.items()
        )


def operators_of(profile: Profile, directories: Sequence[Directory]) -> Operators:
    operators = Operators()
    for name, treatment in profile.treatments.items():
        if treatment.action == "block":
            operators[name] = _PolicyConfig("custom", {"lambda": _Refusal(name)})
        elif treatment.hides:
            extra = {"directories": directories} if treatment.operator_name == "tokenize" else {}
            operators[name] = _PolicyConfig(treatment.operator_name, {**treatment.params, **extra})
    return operators


class _Refusal:
    def __init__(self, entity_type: str) -> None:
        self._entity_type = entity_type

    def __call__(self, value: str) -> NoReturn:
        raise Blocked([self._entity_type])


def extend_anonymizer(anonymizer: AnonymizerEngine) -> None:
    for operator in OWN_OPERATORS:
        anonymizer.add_anonymizer(operator)
    if not isinstance(anonymizer.anonymize, _InReadingOrder):
        anonymizer.anonymize = _InReadingOrder(anonymizer)  # type: ignore[method-assign]


class _InReadingOrder:
    """Presidio operates from right to left, and makes one value of two phones with a space between."""

    def __init__(self, anonymizer: AnonymizerEngine) -> None:
        self._anonymize = anonymizer.anonymize

    def __call__(
        self,
        text: str,
        analyzer_results: list[Any],
        operators: dict[str, OperatorConfig] | None = None,
        conflict_resolution: ConflictResolutionStrategy = ConflictResolutionStrategy.MERGE_SIMILAR_OR_CONTAINED,
        merge_entities_with_spaces: bool | None = None,
    ) -> EngineResult:
        is_ours = False
        if operators and analyzer_results:
            is_ours = _allot_tokens(text, analyzer_results, operators)
        merge = not is_ours if merge_entities_with_spaces is None else merge_entities_with_spaces
        return self._anonymize(text, analyzer_results, operators, conflict_resolution, merge)


def _allot_tokens(text: str, results: list[Any], operators: Mapping[str, OperatorConfig]) -> bool:
    """Returns whether any of the pack's operators applies."""
    is_ours, reached, is_reserved = False, 0, False
    for result in sorted(results, key=lambda result: (result.start, -result.end)):
        config = operators.get(result.entity_type) or operators.get("DEFAULT")
        if config and result.end > reached:
            is_ours |= isinstance(config, _PolicyConfig) or config.operator_name == "tokenize"
            if config.operator_name == "tokenize" and (tokens := config.params.get("token_map")) is not None:
                for typed in () if is_reserved else TOKEN.findall(text):
                    tokens.reserve(typed)
                is_reserved = True
                params = {**config.params, "entity_type": result.entity_type}
                TokenizeOperator().operate(text[result.start : result.end], params)
        reached = max(reached, result.end)
    return is_ours
