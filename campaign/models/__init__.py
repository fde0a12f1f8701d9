from campaign.models.calendars import CalendarFeed
from campaign.models.campaigns import Campaign, Invitation, Member
from campaign.models.chat import ChatPost, Webhook
from campaign.models.consent import ConsentRequest, Judge
from campaign.models.maps import KeptMap
from campaign.models.players import Detachment, Fighter, Headquarters, Injury, Player, SupplyLine
from campaign.models.purchases import PurchaseList
from campaign.models.seat_states import SeatState
from campaign.models.teams import TeamNote
from campaign.models.trials import Trial
from campaign.models.turns import Contest, Event, Heartbeat, Order, Retreat, SnapshotPart, Turn
from campaign.models.zones import Border, Fortification, Zone

__all__ = [
    "Border",
    "CalendarFeed",
    "Campaign",
    "ChatPost",
    "ConsentRequest",
    "Contest",
    "Detachment",
    "Event",
    "Fighter",
    "Fortification",
    "Headquarters",
    "Heartbeat",
    "Injury",
    "Invitation",
    "Judge",
    "KeptMap",
    "Member",
    "Order",
    "Player",
    "PurchaseList",
    "Retreat",
    "SeatState",
    "SnapshotPart",
    "SupplyLine",
    "TeamNote",
    "Trial",
    "Turn",
    "Webhook",
    "Zone",
]
