"""One file format a module. Each finds a file's values and leaves every other byte alone."""
