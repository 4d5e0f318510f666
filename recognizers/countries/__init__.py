"""A folder for each country, and a file for each identifier."""
