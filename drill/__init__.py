"""The fault drill: `python -m drill`. docs/faults.md describes it."""
