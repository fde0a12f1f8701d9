"""The admin panel. Its user is often a player, so it shows no secret and changes no game."""

from campaign.admin import calendars, campaigns, chat, consent, players, trials, turns, zones

__all__ = ["calendars", "campaigns", "chat", "consent", "players", "trials", "turns", "zones"]
