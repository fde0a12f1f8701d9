"""The melee aid. Its whole state is in the address, so it stores nothing."""
