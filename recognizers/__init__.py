"""Presidio recognizers."""
