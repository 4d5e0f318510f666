# Every recognizer that needs no model. Contacts are tokenized and the rest is replaced. In doubt it masks.
defaults: {action: redact, operator: replace, threshold: 0.4}
entities:
  CONTACT: {operator: tokenize}
