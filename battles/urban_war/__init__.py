"""The companion at the gaming table: one battle, followed on every player's phone."""
