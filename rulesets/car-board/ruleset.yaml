# A car-battle fought on a board. The crew rules have no road, so every figure here is assumed.
ruleset: car-board
title: Car combat on a board
extends: [core-board, car-battle]
include:
  - moving.yaml          # the move, rough ground, obstacles, and leaving the board
  - steering.yaml        # changing lanes, and turning
  - shooting.yaml        # sight, arcs, cover, and shots from above
  - judgement.yaml       # the course and the speed that a tactic wants
  - tactics.yaml

# What stands in for a board on the line.
remove: [battle_maneuvers, battle_outflanking, battle_turning, battle_alongside]
