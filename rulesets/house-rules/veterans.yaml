ruleset: veterans
title: Veterans
extends: [armor-actions]

kinds:
  occupant:
    veteran: bool = false
rules:
  veteran_re_roll:
    text: A veteran who misses rolls once more.
    script: |
      instead of check_hit(o) when o.veteran:
        return usual() or usual()

examples:
  a veteran misses a third as often:
    vehicles:
      tank:
        occupants: {ann: {role: gunner, veteran: true}, bob: {role: machinegunner}}
        weapons: {mg: {type: machinegun}}
    occupants: {cyd: {}, dan: {}}
    steps: |
      fire_machinegun(ann, mg, soldier=cyd)
      fire_machinegun(bob, mg, soldier=dan)
    odds: {"cyd.wounds == 0": 1/9, "dan.wounds == 0": 1/3}
  a hit is not rolled again:
    occupants: {ann: {veteran: true}, foe: {}}
    dice: [6]
    steps: |
      melee(ann, foe)
      expect foe.wounds == 1

words:
  occupant.veteran:
    help: An old hand, who shoots better and loads faster.
