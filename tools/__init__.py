"""Benchmarks, the fault drill and maintainers' scripts. None is installed."""
