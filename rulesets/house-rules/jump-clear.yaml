ruleset: jump-clear
title: Jump clear
extends: [armor-actions]

rules:
  jumping_clear:
    text: When a vehicle cooks off, everyone who is turned out jumps clear in time.
    script: |
      instead of cook_off(v):
        for o in v.occupants:
          if o.alive and turned_out(o): change_place(o, none)
        usual()

examples:
  only those in the hatches get away:
    vehicles: {tank: {occupants: {ann: {exposed: true}, bob: {}, cyd: {exposed: true, alive: false}}}}
    steps: |
      cook_off(tank)
      expect ann.alive and on_foot(ann) and not bob.alive and inside(cyd)

words:
  jumping_clear:
    told:
      there is time for {[o for o in v.occupants if o.alive and turned_out(o)]} to jump clear:
        any(o.alive and turned_out(o) for o in v.occupants)
