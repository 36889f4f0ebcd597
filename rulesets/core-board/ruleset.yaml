# What the board add-ons share. It has no actions: each game says who drives and fires, and calls on what is here.
ruleset: core-board
title: The terrain, sight, movement and objectives that every battle on a board shares
extends: [core-battle]
include:
  - builder.yaml         # what the scenario builder offers
  - telling.yaml         # how a play is told
  - terrain.yaml         # what a place costs to enter, and what cover it gives
  - sight.yaml           # what blocks a line of sight
  - positions.yaml       # deployment, range, arcs of fire and the side struck
  - movement.yaml        # driving by points, and leaving the board
  - objectives.yaml      # who attacks, and how they win
  - judgement.yaml       # what tactics go by
  - labels.yaml
