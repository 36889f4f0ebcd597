kinds:
  occupant:
    on_overwatch: bool = false
    spotted: occupant?           # who last moved while this person was on overwatch

rules:
  overwatch:
    cite: "Gunner: Overwatch"
    text: Hold your fire and watch for an enemy to move.
    ruling: >
      Driving, walking, climbing out and jumping down are moves. Getting in or onto a vehicle is not, and nor
      is anything done in a hatch.
    script: |
      action overwatch(o: occupant) costs 1 from o.actions:
        o.on_overwatch = true
      forbid overwatch(o) when o.on_overwatch because "{o} is already on overwatch"
      after drive_slow(o), drive(o), walk(o), get_out(o), dismount(o):
        for watcher in every occupant:
          if watcher.on_overwatch: watcher.spotted = o
      after change_place(o):
        for watcher in every occupant:
          if watcher.spotted == o: watcher.spotted = none

  overwatch_fire:
    cite: "Gunner: Overwatch"
    text: >
      From overwatch, take one shot at an enemy that has just moved in your view, with any loaded weapon you
      control.
    ruling: The shot takes no further action, even with a heavy cannon, and answers the latest move.
    script: |
      action overwatch_fire(
          o: occupant, w: weapon, target: vehicle? = none, soldier: occupant? = none, facing: Facing = front)
        costs 0 from o.actions, 1 from w.ammo:
        shoot(o, w, overwatch_shot, target, soldier, facing)
      forbid overwatch_fire(o) when not o.on_overwatch because "{o} is not on overwatch"
      forbid overwatch_fire(o, w) when w.type == cannon and not is_gunner(o) because "{o} is not a gunner"
      forbid overwatch_fire(o, w, target, soldier) when o.on_overwatch and not saw_move(o, target, soldier)
        because "{o} has not just seen that target move"
      value saw_move(o: occupant, target: vehicle?, soldier: occupant?) -> bool:
        if o.spotted == none: return false
        if on_foot(o.spotted): return soldier == o.spotted
        return target == o.spotted.vehicle or soldier in o.spotted.vehicle.occupants

  overwatch_field_of_view:
    cite: "Gunner: Overwatch"
    text: There is no map, so the players judge the field of view.
    script: |
      before overwatch_fire(o): say "the target must have moved within the field of view of {o}"

  overwatch_cover:
    cite: "Gunner: Overwatch"
    text: The target of a shot from overwatch is treated as in light cover.
    ruling: That holds whether its real cover is better or worse. Staying low still adds to it.
    script: |
      instead of vehicle_cover(v, order) when order == overwatch_shot:
        return cover_number(light_cover)
      instead of soldier_cover(o, order) when order == overwatch_shot:
        return cover_number(light_cover)

  overwatch_ends:
    cite: "Gunner: Overwatch"
    text: Overwatch ends when the watcher takes the shot or any other action, and when the next turn starts.
    ruling: Only the watcher's own actions cancel it, not those of the rest of the crew.
    script: |
      event end_overwatch(o: occupant):
        o.on_overwatch = false
        o.spotted = none
      before any action(o: occupant) when o.on_overwatch:
        end_overwatch(o)
      after kill(o) when o.on_overwatch and not o.alive:
        end_overwatch(o)
      after end_turn() when turn_end_clears_lasting_effects():
        for o in every occupant:
          if o.on_overwatch: end_overwatch(o)
      always(o: occupant): o.alive or not o.on_overwatch because "{o} is dead but still on overwatch"

examples:
  overwatch takes one action and gives one shot at a vehicle that moves:
    vehicles:
      tank: {occupants: {ann: {role: gunner}}, weapons: {main: {}, mg: {type: machinegun}}}
      foe: {occupants: {bob: {role: driver}}}
    dice: [1]
    steps: |
      drive_slow(bob)
      expect refused overwatch_fire(ann, main, foe) by overwatch_fire
      overwatch(ann)
      expect refused overwatch(ann) by overwatch
      expect refused overwatch_fire(ann, main, foe) by overwatch_fire
      drive_slow(bob)
      expect can overwatch_fire(ann, mg, foe)
      overwatch_fire(ann, main, foe)
      expect ann.actions == 2 and main.ammo == 19 and ann.spotted == none
      expect refused overwatch_fire(ann, mg, foe) by overwatch_fire
  only whatever moved last draws overwatch fire:
    vehicles:
      tank: {occupants: {ann: {role: gunner}}, weapons: {mg: {type: machinegun}}}
      foe: {on_road: true, occupants: {bob: {role: driver}, rider: {riding: true}}}
      parked: {}
    occupants: {cyd: {}}
    steps: |
      overwatch(ann); drive(bob)
      expect can overwatch_fire(ann, mg, soldier=rider)
      expect refused overwatch_fire(ann, mg, parked) by overwatch_fire
      expect refused overwatch_fire(ann, mg, soldier=cyd) by overwatch_fire
      walk(cyd)
      expect can overwatch_fire(ann, mg, soldier=cyd)
      expect refused overwatch_fire(ann, mg, foe) by overwatch_fire
  climbing out and jumping down draw fire on the soldier, and turning out does not:
    vehicles:
      tank: {occupants: {ann: {role: gunner}}, weapons: {mg: {type: machinegun}}}
      foe: {occupants: {bob: {}, rider: {riding: true}}}
    steps: |
      overwatch(ann); turn_out(bob)
      expect refused overwatch_fire(ann, mg, soldier=bob) by overwatch_fire
      get_out(bob)
      expect can overwatch_fire(ann, mg, soldier=bob) and not can overwatch_fire(ann, mg, foe)
      dismount(rider)
      expect can overwatch_fire(ann, mg, soldier=rider)
  a walker who climbs aboard does not make a parked vehicle a target:
    vehicles:
      tank: {occupants: {ann: {role: gunner}}, weapons: {mg: {type: machinegun}}}
      parked: {}
    occupants: {bob: {}, cyd: {}}
    steps: |
      overwatch(ann); walk(bob); get_in(cyd, parked)
      expect can overwatch_fire(ann, mg, soldier=bob)
      get_in(bob, parked)
      expect refused overwatch_fire(ann, mg, parked) by overwatch_fire
  overwatch needs a loaded weapon that the watcher controls:
    vehicles:
      tank:
        occupants: {ann: {role: gunner}, cyd: {role: machinegunner}}
        weapons: {main: {}, empty: {shell: none}, mg: {type: machinegun}}
      foe: {occupants: {bob: {role: driver}}}
    steps: |
      overwatch(ann); overwatch(cyd); drive_slow(bob)
      expect refused overwatch_fire(ann, empty, foe) by ammunition
      expect refused overwatch_fire(cyd, main, foe) by overwatch_fire
      expect can overwatch_fire(cyd, mg, foe)
  a shot from overwatch is the cannon's one shot of the turn:
    vehicles:
      tank: {occupants: {ann: {role: gunner}, cyd: {role: loader}}, weapons: {main: {caliber: 37}}}
      foe: {occupants: {bob: {role: driver}}}
    dice: [1]
    steps: |
      overwatch(ann); drive_slow(bob); overwatch_fire(ann, main, foe)
      load(cyd, main)
      expect refused fire_cannon(ann, main, foe) by once_per_turn
      overwatch(ann); drive_slow(bob)
      expect refused overwatch_fire(ann, main, foe) by once_per_turn
  the target of overwatch is in light cover, whatever its real cover:
    vehicles: {dug_in: {cover: heavy_cover}, in_the_open: {}}
    occupants: {ann: {}}
    steps: |
      let light = cover_number(light_cover)
      expect vehicle_cover(dug_in, overwatch_shot) == light
      expect vehicle_cover(in_the_open, overwatch_shot) == light
      expect soldier_cover(ann, overwatch_shot) == light
  staying low still helps against overwatch:
    vehicles: {tank: {occupants: {ann: {exposed: true, staying_low: true}}}}
    steps: expect soldier_cover(ann, overwatch_shot) == cover_number(light_cover) + 1
  overwatch hits a walker half the time:
    vehicles: {tank: {occupants: {ann: {role: gunner}}, weapons: {mg: {type: machinegun}}}}
    occupants: {foe: {}}
    steps: overwatch(ann); walk(foe); overwatch_fire(ann, mg, soldier=foe)
    odds: {"foe.wounds == 1": 1/2}
  the watcher's own next action cancels overwatch:
    vehicles: {tank: {occupants: {ann: {role: gunner}, bob: {}}}}
    steps: |
      overwatch(ann); turn_out(bob)
      expect ann.on_overwatch
      turn_out(ann)
      expect not ann.on_overwatch
  death and the next turn cancel overwatch:
    vehicles: {tank: {occupants: {ann: {role: gunner}, bob: {role: gunner}}}}
    steps: |
      overwatch(ann); overwatch(bob); kill(bob)
      expect ann.on_overwatch and not bob.on_overwatch
      end_turn()
      expect not ann.on_overwatch
  the dead cannot start on overwatch:
    occupants: {ann: {alive: false, on_overwatch: true}}
    breaks: overwatch_ends
