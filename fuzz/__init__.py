"""Fuzzing for the readers of what users send. See docs/fuzzing.md."""
