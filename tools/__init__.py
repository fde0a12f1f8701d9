"""Benchmarks, the fault drill, the fuzzer and release scripts. None is installed."""
