# A whole fight under armor-actions, with no script: `steps: fight_battle()`.
# The source has no turn sequence, and leaves range and facing to the table. So every rule here is an addition.
ruleset: armor-battle
title: Battles for Armor Actions
extends: [armor-actions, core-battle]
include:
  - telling.yaml         # how a play is told
  - sequence.yaml        # initiative, and the order of the crew
  - lasting-effects.yaml # how long overwatch, Stay Low and suppression last
  - casualties.yaml      # when a vehicle is beaten, and bailing out
  - maneuvers.yaml       # what driving does to range, facing and cover; answering from overwatch
  - targets.yaml         # what a shot may be aimed at, and how range and moving affect it
  - tactics.yaml
  - labels.yaml
