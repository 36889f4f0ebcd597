# Vehicle crews in a hex-and-counter game, after chapter D, section 5, of Advanced Squad Leader.
# An unofficial restatement: it needs the game, and its publisher has not endorsed it.
#
# There is no map, so range, height and terrain arrive as arguments. A "unit" is one counter:
# a crew, a squad or a single man. Any one of its people stands for it in a call.
ruleset: hex-crew
title: Hex-and-counter vehicle crews
extends: [core]
include:
  - telling.yaml            # how a play is told
  - crews.yaml              # 5.1: who the crew is, and its morale
  - turns.yaml              # the eight phases
  - hatches.yaml            # 5.2, 5.3, 5.33: buttoned up or exposed
  - movement.yaml           # what 5.2 and 5.3 say of moving
  - weapons.yaml            # what 5.2, 5.3 and 5.32 say of firing
  - cover.yaml              # 5.31, 5.311: fire at the people aboard
  - fire-table.yaml         # the fire table and its results
  - morale.yaml             # checks, pinning, breaking and routing
  - snipers.yaml
  - stun.yaml               # 5.34
  - recall.yaml             # 5.341 to 5.343
  - to-kill.yaml            # hits on the vehicle, and 5.7
  - shock.yaml
  - abandonment.yaml        # 5.4, 5.41, 5.411
  - entry.yaml              # 5.42, and passengers getting on and off
  - under-fire.yaml         # 5.43
  - immobilization.yaml     # 5.5
  - survival.yaml           # 5.6
  - on-foot.yaml            # 5.8, and what else a counter does outside
  - invariants.yaml
  - presets.yaml
  - labels.yaml
