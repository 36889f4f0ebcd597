ruleset: core
title: The names that every bundled game shares
include: [telling.yaml, labels.yaml]

enums:
  Role: [driver, co_driver, gunner, dual_role, loader, commander, radio_operator, machinegunner, passenger]
  Facing: [front, side, rear, roof, floor]

kinds:
  occupant:
    role: Role = passenger
    alive: bool = true
    exposed: bool = false
    home: vehicle?               # the vehicle whose survivors this person counts among

rules:
  hits:
    text: A shot gets through. Each game says what that does.
    script: |
      event hit(v: vehicle, facing: Facing = front):
        say "{v} is hit on the {facing}"
  deaths:
    text: Every death goes through one event, so that one house rule can change it in every game.
    script: |
      event kill(o: occupant):
        if o.alive:
          o.alive = false
          say "{o} is killed"
  turns:
    text: One player's turn ends. Each game says what that clears.
    script: |
      event end_turn(): pass
  destruction:
    text: Whether a vehicle is destroyed. Each game says when.
    script: |
      value knocked_out(v: vehicle) = false
  mobility:
    text: Whether a vehicle is fit to move, whatever the phase and whoever's turn it is.
    script: |
      value can_move(v: vehicle) = not knocked_out(v)
  firepower:
    text: Whether a vehicle is fit to fire its main weapon, whatever the phase and whoever's turn it is.
    script: |
      value can_fire(v: vehicle) = not knocked_out(v) and count(v.weapons) > 0
  survival:
    text: >
      A vehicle's survivors are the living people in it, and those on foot who last belonged to it.
    script: |
      value survivors(v: vehicle) = count(o for o in v.occupants if o.alive) + count(
        o for o in every occupant if o.home == v and o.vehicle == none and o.alive)
      after set_up():
        for o in every occupant:
          if o.home == none: o.home = o.vehicle

examples:
  a hit does nothing until a game says what it does:
    vehicles: {truck: {occupants: {ann: {}}}}
    steps: |
      hit(truck)
      end_turn()
      expect survivors(truck) == 1 and not knocked_out(truck) and can_move(truck)
  only an armed vehicle can fire:
    vehicles: {truck: {}, tank: {weapons: {main: {}}}}
    steps: expect can_fire(tank) and not can_fire(truck)
  the dead are not survivors:
    vehicles: {truck: {occupants: {ann: {}, bob: {}}}}
    steps: |
      kill(ann); kill(ann)
      expect not ann.alive and not bob.exposed and survivors(truck) == 1
  someone who got out still counts, until they board another vehicle:
    vehicles: {truck: {occupants: {ann: {}, bob: {}}}, jeep: {}}
    occupants: {cyd: {}}
    steps: |
      ann.vehicle = none
      expect survivors(truck) == 2 and survivors(jeep) == 0
      ann.vehicle = jeep
      expect survivors(truck) == 1 and survivors(jeep) == 1
