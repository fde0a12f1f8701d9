"""The fault drill: `python -m tools.drill`. docs/developers/faults.md describes it."""
