# Everything is tokenized, so that a reply can be restored whole. Thresholds are conservative: fewer false alarms.
extends: default
defaults: {operator: tokenize, threshold: 0.5}
