# yaml-language-server: $schema=../../configs/policy.schema.json
extends: shop
entities:
  CREDIT_CARD: {action: block}
service:
  # With no api_keys, it answers on loopback only.
  gateway:
    openai: {base_url: "https://api.openai.com/v1", api_key_env: OPENAI_API_KEY}
