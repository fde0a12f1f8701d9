"""What people do about games that no order made: challenges, logs, swaps and counters."""
