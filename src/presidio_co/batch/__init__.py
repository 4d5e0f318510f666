"""Files and Spark."""
