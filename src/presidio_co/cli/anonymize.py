"""`presidio-co anonymize`."""

import sys

from presidio_co.cli.options import (
    STANDARD_INPUT,
    ContactsOption,
    ContextOption,
    InputFile,
    PolicyOption,
    load_contacts,
    read_text,
)


def anonymize(
    file: InputFile = STANDARD_INPUT,
    policy: PolicyOption = "default",
    contacts: ContactsOption = None,
    context: ContextOption = None,
) -> None:
    """Mask the personal data in a text."""
    from presidio_co.protector import Protector

    masked = Protector(policy, context=context).anonymize(read_text(file), contacts=load_contacts(contacts))
    sys.stdout.buffer.write(masked.text.encode())
