"""Argentina."""
