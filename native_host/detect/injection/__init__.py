"""The classifier that finds instructions to a model which no rule spells out."""
