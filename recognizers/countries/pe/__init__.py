"""Peru."""
