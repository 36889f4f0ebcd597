ruleset: two-actions
title: Two actions a turn
text: Everyone has two actions a turn, so a crew has to choose between aiming, moving and reloading.
extends: [armor-actions]
change:
  constants: {actions_per_turn: 2}

examples:
  a heavy cannon takes the gunner's whole turn:
    vehicles: {tank: {like: medium_tank}, foe: {}}
    steps: |
      expect can fire_cannon(tank.gunner, tank.main, foe)
      precision_fire(tank.gunner)
      expect refused fire_cannon(tank.gunner, tank.main, foe)
      end_turn()
      expect tank.gunner.actions == 2
