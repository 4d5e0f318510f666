"""How the rule for addresses reads each of their forms."""
