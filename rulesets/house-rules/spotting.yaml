ruleset: spotting
title: Spotting and rangefinders
text: A commander who is turned out spots for the cannons. A rangefinder does better, and the two do not stack.
extends: [armor-actions]

kinds:
  weapon:
    rangefinder: bool = false
rules:
  commander_spots:
    text: A commander who is turned out adds one to the accuracy of the vehicle's cannons.
    script: |
      value has_spotter(v: vehicle) = any(
        o.role == commander and o.alive and turned_out(o) for o in v.occupants)
      modify accuracy(o, w) by 1 as ranging when w.type == cannon and has_spotter(w.vehicle)
  rangefinders:
    text: A rangefinder adds two to accuracy. It does not stack with a commander's spotting.
    script: |
      modify accuracy(o, w) by 2 as ranging when w.rangefinder

examples:
  a living commander spots for the cannon from an open hatch:
    vehicles: {tank: {like: medium_tank}}
    steps: |
      turn_out(tank.loader)
      expect accuracy(tank.gunner, tank.main) == 0
      turn_out(tank.commander)
      expect accuracy(tank.gunner, tank.main) == 1 and accuracy(tank.gunner, tank.mg) == 0
      kill(tank.commander)
      expect accuracy(tank.gunner, tank.main) == 0
  only the larger bonus counts, and precision fire still adds to it:
    vehicles:
      tank:
        occupants: {ann: {role: gunner}, bob: {role: commander, exposed: true}}
        weapons: {main: {rangefinder: true}}
    steps: |
      expect accuracy(ann, main) == 2
      precision_fire(ann)
      expect shot_accuracy(ann, main, single_shot) == 3

words:
  weapon.rangefinder:
    help: The weapon is fitted with one, which helps it to hit.
