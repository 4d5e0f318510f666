# For assistants that sell. Prices go out unmasked, right arithmetic comes back whole, and invented figures do not.
extends: assistant
spare_money: true
guard:
  trust_system_prompt: true
  trust_tool_messages: true
  trust_user_figures: true
  trust_earlier_turns: true
  percent_from_fraction: true
  kinds: true
  arithmetic: true
