"""Measures a policy on a tenant's own traffic. The `review` and `evaluate` commands are its public face."""
