# The vehicle rules of the miniatures game BoF 1940, restated. Its authors have not endorsed this version.
# Each `cite:` names a section of its "Armor Actions" page, or of its "Infantry Actions" page where it says so.
ruleset: armor-actions
title: Armor Actions
extends: [core]
include:
  - telling.yaml         # how a play is told
  - turns.yaml           # actions per turn, wounds, the dead
  - boarding.yaml        # getting in and out, riding on the outside
  - hatches.yaml         # turning out, staying low, throwing
  - equipment.yaml       # deploying equipment
  - driver.yaml
  - weapons.yaml         # who works which weapon, and what it may be pointed at
  - gunner.yaml
  - fire-orders.yaml     # bases of fire, precision fire
  - overwatch.yaml
  - loader.yaml
  - infantry.yaml        # what someone outside the armor can do
  - shooting.yaml        # hit, high explosive, penetration
  - cover.yaml
  - damage.yaml          # the three tables
  - damage-effects.yaml
  - presets.yaml
  - labels.yaml
