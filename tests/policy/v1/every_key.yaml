# A version-1 policy that uses every key. Tenants keep files like it, so it must load as it is in every release.
version: 1
extends: sales
tenant: ferreteria
contacts: contacts.csv
language: es-CO
recognizers: [email, dictated, card, nit, document, phone, contact, dotted_cedula, long_number]
use_model: false
defaults: {action: redact, operator: replace, threshold: 0.45}
entities:
  PHONE_NUMBER: {operator: tokenize}
  CO_CEDULA: {operator: replace, label: "«CEDULA»", threshold: 0.3}
  CO_NIT: {operator: ellipsis, action: review}
  CREDIT_CARD: {operator: mask, masking_char: "#", chars_to_mask: 4, from_end: true}
  EMAIL_ADDRESS: {operator: hash, hash_type: sha512, salt: an-invented-salt-for-tests}
  ID_DOCUMENT: {operator: redact}
  ES_NIF: {operator: keep}
  ES_NIE: {action: monitor}
  ES_NSS: {action: off}
  CREDENTIAL: {action: block}
allow: [601 555 0100]
patterns:
  - {entity: SOCIO, regex: 'n(?P<value>\d{4})\b', score: 0.9, context: [socio]}
spare_money: true
guard:
  enabled: true
  trust_user_figures: true
  trust_earlier_turns: true
  percent_from_fraction: true
  trust_tool_inputs: false
starts_in_reasoning: true
contexts:
  support:
    entities:
      PHONE_NUMBER: {operator: replace}
service:
  api_keys: ["sha256:0000000000000000000000000000000000000000000000000000000000000000"]
  open_stateless_routes: true
