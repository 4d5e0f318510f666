# Aggressive on financial identifiers. A message that holds a credential is refused.
extends: default
entities:
  BANK_ACCOUNT: {threshold: 0.2}
  CO_CEDULA: {threshold: 0.3}
  CO_NIT: {threshold: 0.2}
  CREDIT_CARD: {threshold: 0.2}
  IBAN_CODE: {threshold: 0.2}
  CREDENTIAL: {action: block}
