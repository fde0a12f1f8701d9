from campaign.state.position import Position
from campaign.visibility.sight import recorded_force

SHEET = '''Name,Type,Cost,M,WS,BS,S,T,W,I,A,Ld,XP,Equipment,Skills,Notes
Ada,Captain,60,"4""",4+,3+,3,3,1,4,1,8,4,"Sword, pistol",Leader,=1+1
Bo,Youngblood,15,"4""",5+,5+,3,3,1,3,1,6,,Club,,
Cy,Marksman,25,"4""",4+,3+,3,3,1,3,1,7,,Bow,,
'''


def band(club, key="p1"):
    return {model.name: model for model in recorded_force(Position(club.campaign), key).models}
