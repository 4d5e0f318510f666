"""Kinds of data that belong to no country."""
