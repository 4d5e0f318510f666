"""Colombia."""
