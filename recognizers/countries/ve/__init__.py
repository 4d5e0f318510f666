"""Venezuela."""
