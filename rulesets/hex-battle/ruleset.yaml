# A whole fight under hex-crew, with no script: `steps: fight_battle()`.
# The crew rules leave movement, rate of fire and To Hit numbers to other chapters. These stand in for them.
ruleset: hex-battle
title: Battles for hex-and-counter crews
extends: [hex-crew, core-battle]
include:
  - telling.yaml         # how a play is told
  - sequence.yaml        # who moves first, who acts in each phase, when a vehicle is beaten
  - maneuvers.yaml       # what moving does to range, facing and terrain
  - targets.yaml         # rate of fire, and the numbers that a shot takes
  - tactics.yaml
  - labels.yaml
