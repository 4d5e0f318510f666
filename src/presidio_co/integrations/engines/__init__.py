"""Puts the pack inside a team's own Presidio engines."""

from presidio_analyzer import AnalyzerEngine
from presidio_anonymizer import AnonymizerEngine

from presidio_co.errors import PolicyError
from presidio_co.integrations.engines.anonymizing import Operators, extend_anonymizer, operators_of
from presidio_co.integrations.engines.arbiter import Arbiter
from presidio_co.integrations.engines.recognizer import PolicyRecognizer, is_superseded
from presidio_co.masking.tenant import Tenant
from presidio_co.policy.loader import PolicySource, load_policy
from presidio_co.recognizers.names.directory import Contacts


def install(
    analyzer: AnalyzerEngine,
    anonymizer: AnonymizerEngine,
    policy: PolicySource = "default",
    contacts: Contacts | None = None,
    *,
    language: str = "es",
    context: str | None = None,
) -> Operators:
    """Returns the policy's operators, for `anonymizer.anonymize`. Installing again replaces the earlier policy."""
    if language not in analyzer.supported_languages:
        raise PolicyError(
            f"the analyzer does not support {language!r}; build it with that language, or pass "
            f"language={analyzer.supported_languages[0]!r} to install"
        )
    tenant = Tenant(load_policy(policy), context=context)
    profile, directories = tenant.profile(), tenant.directories(contacts)
    recognizer = PolicyRecognizer(profile, directories, analyzer.registry, language)
    analyzer.registry.recognizers = [
        *(other for other in analyzer.registry.recognizers if not is_superseded(other, recognizer)),
        recognizer,
    ]
    if not isinstance(analyzer.context_aware_enhancer, Arbiter):
        analyzer.context_aware_enhancer = Arbiter(analyzer.context_aware_enhancer, analyzer.registry)
    extend_anonymizer(anonymizer)
    return operators_of(profile, directories)
