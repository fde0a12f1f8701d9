"""Hex battles fought in the browser. It knows the contract of a hex game, and no rules."""
