# Every recognizer that needs no model. Contacts are tokenized and the rest is replaced. In doubt it masks.
recognizers: [
  secret_key, map_link, email, password, address, iban, dictated, card, nit, spanish_id, patient_id, document,
  bank_account, phone, contact, health, bare_secret, person, plate, passport, dotted_cedula, birth_date, long_number,
]
defaults: {action: redact, operator: replace, threshold: 0.4}
entities:
  CONTACT: {operator: tokenize}
