"""A hex game as SVG: the ground, which seldom changes, and what stands on it."""
