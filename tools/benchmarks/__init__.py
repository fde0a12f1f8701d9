"""`bin/benchmark` measures the site against its targets. See docs/developers/speed.md."""
