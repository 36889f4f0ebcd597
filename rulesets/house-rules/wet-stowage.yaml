ruleset: wet-stowage
title: Wet stowage
extends: [armor-actions]

constants:
  wet_stowage_save: 3
kinds:
  vehicle:
    wet_stowage: bool = false
rules:
  wet_stowage:
    text: >
      When a vehicle with wet stowage would cook off, roll a die. On {wet_stowage_save} or more it takes hull
      damage instead.
    script: |
      instead of cook_off(v) when v.wet_stowage:
        if roll d6 >= wet_stowage_save: damage_hull(v)
        else: usual()

examples:
  a three puts the fire out:
    vehicles: {tank: {like: medium_tank, wet_stowage: true}}
    dice: [6, 3]
    steps: |
      hit(tank)
      expect tank.hull == 2 and survivors(tank) == 5
  wet stowage stops two cook-offs in three, from either table:
    vehicles: {wet: {wet_stowage: true}, dry: {}}
    steps: hit(wet); hit(dry)
    odds: {wet.cooked_off: 1/15, dry.cooked_off: 1/5}

words:
  wet_stowage_save: {help: The lowest roll of a die that stops a cook-off.}
  vehicle.wet_stowage: {help: Its ammunition racks are jacketed in water.}
  wet_stowage:
    roll: for wet stowage
    outcome:
      the ammunition does not catch: rolled >= wet_stowage_save
      it does not help: rolled < wet_stowage_save
