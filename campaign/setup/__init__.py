"""Creating, configuring and deleting a campaign."""
