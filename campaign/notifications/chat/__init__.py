"""Posting a campaign's reports to its club's Discord or Slack channel."""
