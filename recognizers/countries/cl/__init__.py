"""Chile."""
