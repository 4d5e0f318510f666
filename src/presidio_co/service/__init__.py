"""The HTTP service. Its routes are public; these modules are not."""
