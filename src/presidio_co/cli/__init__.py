"""The presidio-co command."""
