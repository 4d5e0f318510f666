"""What a policy says under `guard`."""

from presidio_co.policy.section import Section


class GuardPolicy(Section):
    """The numeric guard, which runs on replies only."""

    enabled: bool = True
    trust_user_figures: bool = False
    """Figures that the user typed count as evidence."""
    trust_earlier_turns: bool = False
    """Evidence lasts for the whole conversation."""
    percent_from_fraction: bool = False
    """0.19 grounds `19 %`."""
    trust_tool_inputs: bool = True
    """Numbers that the assistant sent to a tool count as evidence."""
    trust_system_prompt: bool = False
    """The system prompt that passed through `protect` counts as evidence."""
    trust_tool_messages: bool = False
    """Tool calls and results that passed through `protect` count as evidence."""
