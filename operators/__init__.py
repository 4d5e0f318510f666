"""Presidio operators."""
