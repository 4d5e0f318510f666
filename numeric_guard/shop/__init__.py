"""The guard as a shop needs it: figures have kinds, and right calculations pass."""
