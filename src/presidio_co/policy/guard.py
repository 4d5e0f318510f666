"""What a policy says under `guard`."""

from typing import Literal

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
    kinds: bool = False
    """A figure needs evidence of its kind, such as money or a duration, and a customer's claim is not a price."""
    arithmetic: bool = False
    """A figure that is rightly calculated from the evidence passes. It implies `kinds`."""
    action: Literal["replace", "monitor", "block"] = "replace"
    """An invented figure becomes `…`, is only counted, or raises `Blocked`."""

    @property
    def reads_kinds(self) -> bool:
        return self.kinds or self.arithmetic
