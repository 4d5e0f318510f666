"""Plugs the pack into the Presidio engines that a team already runs."""
