"""Word lists. SOURCES.md says where each comes from."""
