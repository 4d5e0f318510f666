"""Applies a policy to text and to records."""
