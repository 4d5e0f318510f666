# Reversible, with es_core_news_md as a second opinion on names. In a clinic a diagnosis is nearly always someone's.
extends: default
use_model: true
defaults: {operator: tokenize}
entities:
  DIAGNOSIS: {threshold: 0.3}
  PATIENT_ID: {threshold: 0.3}
contexts:
  # A triage assistant needs the diagnosis, but not the patient.
  triage:
    entities:
      DIAGNOSIS: {action: off}
      MEDICATION: {action: off}
