"""Text handling that every layer shares."""
