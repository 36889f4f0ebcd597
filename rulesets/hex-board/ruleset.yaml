# A fight under hex-crew on a board, with no script: `steps: fight_battle()`.
# The turn and the rate of fire are hex-battle's, and the ground and the objectives are core-board's.
ruleset: hex-board
title: Hex-and-counter crews on a board
extends: [core-board, hex-battle]
include:
  - builder.yaml         # what the scenario builder offers
  - telling.yaml         # how a play is told
  - sequence.yaml        # who acts first
  - driving.yaml         # 5.2, 5.3, 5.341: points, roads, buildings and the way home
  - shooting.yaml        # 5.31: sight, arcs, cover and height; collateral attacks and snipers
  - first-fire.yaml      # 5.33, 5.43, 5.6: fire at whatever moves, and what it leaves behind
  - on-foot.yaml         # 5.311, 5.42: walking, routing, rallying and capture
  - tactics.yaml
  - labels.yaml

# These stand in for a map.
remove: [battle_closing, battle_backing_off, battle_outflanking, battle_taking_cover, battle_fire_at_those_getting_out]
