# yaml-language-server: $schema=../configs/policy.schema.json
extends: default
tenant: acme
contacts: contacts.txt

entities:
  PHONE_NUMBER: {operator: tokenize}              # [TEL_1], reversible
  CO_CEDULA: {operator: replace, label: "«DOC»"}  # irreversible, and never stored
  CO_NIT: {operator: ellipsis}                    # …
  CREDIT_CARD: {action: block}                    # the message is refused
  PERSON: {threshold: 0.7}                        # only names with good evidence
  SOCIO: {operator: tokenize}                     # the pattern below: [SOCIO_1]

allow:
  - 601 555 0100                                  # the shop's own line
  - ventas@acme.example

patterns:
  - entity: SOCIO
    regex: '\bAC-\d{5}\b'

contexts:
  billing:
    spare_money: true
    entities:
      CO_NIT: {operator: tokenize}
