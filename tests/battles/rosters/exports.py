"""Lists of our own, laid out as each army builder exports its text, with their right readings."""

BATTLESCRIBE = """
++ Vanguard Detachment 0CP (Salt League) [20 PL, 9CP, 400pts] ++

+ Configuration [12CP] +

Battle Size [12CP]: 3. Strike Force (101-200 Total PL / 1001-2000 Points)

Game Type: 2000 Points - Open war

+ HQ [6 PL, 110pts] +

Tide Caller [6 PL, -1CP, 110pts]: Coral mail [10pts], Warlord
. Conch and Net: Conch, Net
. Harness: Buckles

+ Troops +

Dock Squad [5 PL, 100pts]
. 3x Docker [54pts]
. Docker Sergeant [18pts]: Pistol, Hook
. Docker w/Special Weapon [28pts]: Harpoon [10pts]

Divers [5 PL, 90pts]
. 1 Sergeant and 2 Divers
. . 2x Diver: 2x Knife
. . Diver Sergeant: Knife

Dredger [5 PL, 100pts]: Winch
. Two Deck Guns: 2x Deck gun
. Sponsons
. . 2x Dredger lamp

++ Allied Detachment (Reef) [5 PL, 1,000pts] ++

Eels [1,000pts]: 4 Eels, 4x Bite

++ Total: [25 PL, 9CP, 1,400pts] ++

Created with BattleScribe (https://battlescribe.net)
"""

NEW_RECRUIT = """Salt League - Low Tide - [500 pts]

# ++ Main Force ++ [300 pts, 2 Detachment Points]
## Configuration
Battle Size: Skirmish (500 Point limit)
Detachment [2 Detachment Points]: Wreckers [2 Detachment Points]

## Characters [100 pts]
Tide Caller [100 pts]:
• 1x Tide Caller [84 pts]: Conch, General
• 1x Barded Warhorse [16 pts]: Hooves
  • Supporting: Dune Knights[1]

## Core [200 pts]
Dune Knights [200 pts]: Pennant [20 pts]
• 5x Dune Knight [34 pts]:
  • 1x Warhorse: Barding
• 1x First Knight [10 pts]
"""

TOURNAMENT = """+++++++++++++++++++++++++++++++++++++++++++++++
+ FACTION KEYWORD: Coast - Salt League
+ TOTAL ARMY POINTS: 330pts
+
+ WARLORD: Char1: Tide Caller
+ ENHANCEMENT: Coral Mail (on Char1: Tide Caller)
& Lamp (on Infa1: Dock Squad)
+ NUMBER OF UNITS: 3
+ SECONDARY: - Salvage: (4x2) + (1x6) - Ambush: 1 Characters
+++++++++++++++++++++++++++++++++++++++++++++++

Char1: 1x Tide Caller (110 pts)
1 with Conch, Warlord
Enhancement: Coral Mail (+15 pts)

5x Dock Squad (100 pts)
• 1x Foreman
    1 with Pistol, Hook
• 4x Docker
    3 with Hook
    1 with Harpoon
3x Eels (120 pts): 3 with Bite
"""

APP = """2000 pts of gulls (1,270 Points)

Salt League
Wreckers (3 Detachment Points)
Strike Force (2,000 Points)

Attached unit 1

Tide Caller (110 Points)
  • Attached as: Leader (Character)
  • Warlord
  • 1x Conch

Dock Squad (100 Points)
  • 1x Foreman
     ◦ 1x Pistol
  • 4x Docker
     ◦ 4x Hook

OTHER DATASHEETS

Dredger (1,060 Points)
  • 2x Dredger lamp
  • 1x Winch

Exported with App Version: v2.0.3 (1), Data Version: v879
"""

FRENCH_APP = """Marée basse (310 points)

Ligue du sel
Force de Frappe (2\u202f000 points)
Naufrageurs (3 Points de Détachement)

Unité 1 Attachée

Tide Caller (110 points)
• Attachée en tant que : Meneur (Personnage)
  • Seigneur de Guerre
  • 1x Conch
    1x Net

Dock Squad (100 points)
• Attachée en tant que : Gardes du Corps
  • 1x Foreman
    • 1x Pistol
      1x Hook
  • 4x Docker
    • 4x Hook

Dredger (100 points)
  • 1x Winch
    2x Dredger lamp

Exporté avec la Version de l'Appli : v2.0.0 (121), Version de Données : v867
"""

SIGMAR = """Low Tide 470/500 pts
-----
Grand Alliance Order | Salt League | Wreckers
General's Handbook 2025-26
Drops: 2
Manifestation Lore - Undertow (20 Points)
-----
General's Regiment
Tide Caller (Scourge of the Bay) (150)
 • General
Dockers (200)
 • Reinforced
 • 1x Champion
---
Regiment 1
3 x Eels (100)**
-----
Faction Terrain
Lighthouse
-----
Created with Warhammer Age of Sigmar: The App
App: v1.17.0 (3) | Data: 310
"""

ARMY_FORGE = """++ Low Tide - Salt League (v3.4.4) [GFF 235pts] [4 Units] ++

Tide Caller [1] Q4+ D4+ | 95pts | Hero, Tough(3)
Conch (12", A2, AP(4))
| Joined to:
Dockers [5] Q5+ D5+ | 40pts | Strider
5x Hooks (A1), Blast(3)

2x Eels [3] Q5+ D5+ | 50pts | 3x Fast
3x Bite (A2)
"""

OLD_WORLD = """===
Low Tide [345 pts]
Warhammer: The Old World, Salt League, Open War
===

++ Characters [145 pts] ++

Tide Caller [145 pts]
- Wizard [Level 2 Wizard]
- General

[Tide Caller] M(4) WS(4) BS(3) Ld(8)

++ Core Units [200 pts] ++

20 Dockers [200 pts]
- Hooks
- 9x Additional hand weapon

[Docker] M(4) WS(3) BS(3) Ld(7)
[Foreman] M(4) WS(3) BS(3) Ld(7)

---
Created with "Old World Builder"

[https://old-world-builder.com]
"""

OLD_WORLD_COMPACT = """Low Tide [345 pts]
Warhammer: The Old World, Salt League, Open War

Tide Caller, Conch, Wizard [Level 2 Wizard], General, Coral Mail - 145
20 Dockers, Hooks, Foreman (champion), Standard bearer [Gull Banner] - 200

---
Created with "Old World Builder"
"""

INFINITY = """Low Tide
──────────────────────────────

GROUP 1 3 1
 TIDE CALLER (Lieutenant [+1 Order]) MULTI Rifle / Pistol, DA CC Weapon. (+1 | 49)
 DOCKER MULTI Sniper Rifle / Pistol, PARA CC Weapon(-3). (1.5 | 31)

GROUP 2 1
 GULL & CRAB . (0.5 | 25)
 GULL (Hacker) Rifle / Pistol. (0.5 | 18)
 CRAB Flash Pulse ( ) / Claw. (0 | 7)

 2 SWC | 105 Points

Open in Infinity Army
"""

SQUAD = "Tide Caller* 110; Foreman 20; 4 Docker 80"
READINGS = {
    "battlescribe": (
        BATTLESCRIBE,
        "Tide Caller* 110; 3 Docker 54; Docker Sergeant 18; Docker w/Special Weapon 28; "
        "2 Diver 60; Diver Sergeant 30; Dredger 100; 4 Eels 1000",
    ),
    "new recruit": (NEW_RECRUIT, "Tide Caller* 100; 5 Dune Knight 200"),
    "tournament": (TOURNAMENT, f"{SQUAD}; 3 Eels 120"),
    "app": (APP, f"{SQUAD}; Dredger 1060"),
    "french app": (FRENCH_APP, f"{SQUAD}; Dredger 100"),
    "sigmar": (
        SIGMAR,
        "Tide Caller (Scourge of the Bay)* 150; Dockers 200; 3 Eels 100; "
        "+Manifestation Lore - Undertow 20",
    ),
    "army forge": (ARMY_FORGE, "Tide Caller 95; 5 Dockers 40; 6 Eels 100"),
    "old world": (OLD_WORLD, "Tide Caller* 145; 20 Dockers 200"),
    "old world compact": (OLD_WORLD_COMPACT, "Tide Caller* 145; 20 Dockers 200"),
    "infinity": (INFINITY, "TIDE CALLER* 49; DOCKER 31; GULL 18; CRAB 7"),
}
