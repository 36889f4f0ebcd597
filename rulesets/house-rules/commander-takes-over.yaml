ruleset: commander-takes-over
title: The commander takes over the gun
extends: [armor-actions]

rules:
  taking_over:
    text: With no living gunner inside, the commander may fire the cannon, at one more action.
    script: |
      value takes_over(o: occupant) = o.role == commander and o.alive and inside(o)
        and not any(is_gunner(mate) and mate.alive and inside(mate) for mate in o.vehicle.occupants)
      allow fire_cannon(o) when takes_over(o) despite gunners_only
      modify fire_cannon.cost(o) by 1 when takes_over(o)
      instead of may_work(o, w) when w.type == cannon and takes_over(o):
        return true

examples:
  the commander fires once the gunner is dead:
    vehicles: {tank: {like: medium_tank}, foe: {}}
    dice: [1]
    steps: |
      expect refused fire_cannon(tank.commander, tank.main, foe) by cannon_fire
      kill(tank.gunner)
      expect can_fire(tank)
      expect refused fire_cannon(tank.loader, tank.main, foe) by cannon_fire
      fire_cannon(tank.commander, tank.main, foe)
      expect tank.commander.actions == 0
  the gunner pays no more than before:
    vehicles: {tank: {like: medium_tank}, foe: {}}
    dice: [1]
    steps: |
      fire_cannon(tank.gunner, tank.main, foe)
      expect tank.gunner.actions == 1
  with both dead the gun is silent:
    vehicles: {tank: {like: medium_tank}}
    steps: |
      kill(tank.gunner); kill(tank.commander)
      expect not can_fire(tank)
  a gunner who rides outside does not hold the seat:
    vehicles: {tank: {like: medium_tank, occupants: {gunner: {riding: true}}}, foe: {}}
    steps: expect can fire_cannon(tank.commander, tank.main, foe)
