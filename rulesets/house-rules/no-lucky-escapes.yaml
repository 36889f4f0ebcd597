ruleset: no-lucky-escapes
title: Every penetration does damage
text: A 1 on the damage table damages the hull, where it used to do nothing.
extends: [armor-actions]
change:
  tables:
    damage_type:
      rows:
        1: {label: Hull damage, script: damage_hull(v)}

examples:
  a one now damages the hull:
    vehicles: {tank: {}}
    dice: [1]
    steps: |
      hit(tank)
      expect tank.hull == 2
  the other rows are as they were:
    vehicles: {tank: {}}
    steps: hit(tank)
    odds: {tank.cooked_off: 1/5}
