"""Files, folders and Spark."""
