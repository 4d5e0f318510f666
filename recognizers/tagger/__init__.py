"""The learned tagger, which finds what has no shape. training/README.md is its model card."""
