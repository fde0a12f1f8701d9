"""How to play a campaign, in sentences made from its system."""
