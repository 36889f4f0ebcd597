# A whole fight under car-combat, with no script: `steps: fight_battle()`.
# The crew rules leave the road, rolls to hit, hazard rolls and control tests to the book. These stand in for them.
ruleset: car-battle
title: Battles for car combat
extends: [car-combat, core-battle]
include:
  - telling.yaml         # how a play is told
  - sequence.yaml        # initiative, phases, seating, when a vehicle is beaten
  - maneuvers.yaml       # speed, range and facing
  - control.yaml         # hazard rolls, control tests and crashes
  - targets.yaml         # arcs of fire, and the roll to hit
  - tactics.yaml
  - labels.yaml
