"""Evaluation and review on a tenant's own traffic."""
