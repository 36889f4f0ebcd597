ruleset: two-dice-damage
title: Damage on two dice
text: The damage table is rolled on two dice, which makes a cook-off and a harmless hit rare.
extends: [armor-actions]

remove: [damage_type]
tables:
  damage_type:
    text: What a shot that gets through does. Two dice make the extremes rare.
    takes: {v: vehicle, facing: Facing}
    key: roll 2d6
    rows:
      2-3: {label: No damage, script: pass}
      4-6: {label: Hull damage, script: damage_hull(v)}
      7-8: {label: Part damage, script: part_damage(v)}
      9-11: {label: Crew kill, script: crew_kill(v)}
      12: {label: Cook-off, script: cook_off(v)}

examples:
  cook-offs are less than half as likely:
    vehicles: {tank: {hull: 9, occupants: {ann: {role: driver}}}}
    steps: hit(tank)
    odds:
      tank.cooked_off: 4/45                      # a 12, or a 7 or 8 and then one time in five
      not ann.alive and not tank.cooked_off: 1/24
  a hit now rolls two dice:
    vehicles: {tank: {}}
    dice: [3, 3]
    steps: |
      hit(tank)
      expect tank.hull == 2

words:
  damage_type: {roll: for the damage on two dice}
