"""Tenant policies."""
