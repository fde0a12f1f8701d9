"""Fuzzing for the readers of what users send. See docs/developers/fuzzing.md."""
