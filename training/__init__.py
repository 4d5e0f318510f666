"""Trains the tagger. None of it ships in the wheel."""
