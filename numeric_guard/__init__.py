"""Removes the figures that a model invented."""
