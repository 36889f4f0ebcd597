enums:
  Part: [tracks, turret_drive, main_gun]

kinds:
  vehicle:
    hull: int = 3
    damaged: set of Part
    cooked_off: bool = false

assumed:
  hull: The source gives no hull points.

change:
  rules:
    destruction:
      cite: Fighting Armored Vehicles
      text: A vehicle is knocked out once its hull is destroyed or it has cooked off.
      ruling: A cook-off takes no hull points. Losing the whole crew to crew kills does not destroy a vehicle.
      script: |
        value knocked_out(v: vehicle) = v.hull == 0 or v.cooked_off

rules:
  hull_damage:
    cite: Fighting Armored Vehicles
    text: Hull damage takes one hull point. With none left, the hull is destroyed.
    script: |
      event damage_hull(v: vehicle):
        if v.hull > 0:
          v.hull -= 1
          if v.hull == 0: say "the hull of {v} is destroyed, and its crew must bail out"
      always(v: vehicle): v.hull >= 0 because "{v} has less than no hull"

  wrecks:
    cite: Fighting Armored Vehicles
    text: Nothing works in a knocked-out vehicle, and its people have to bail out.
    ruling: Getting out or jumping down is all that they may do, at the usual cost. Nobody may board it.
    script: |
      forbid any action(o: occupant) as must_bail_out when not on_foot(o) and knocked_out(o.vehicle)
        because "{o.vehicle} is knocked out, so {o} can only bail out"
      allow get_out(o), dismount(o) despite must_bail_out
      forbid get_in(o, v), mount(o, v) when knocked_out(v) because "{v} is knocked out"

  damaged_parts:
    cite: Fighting Armored Vehicles
    text: A damaged part stays damaged.
    ruling: Damage to a part that is already damaged, or that the vehicle lacks, does nothing more.
    script: |
      event damage_part(v: vehicle, part: Part):
        v.damaged += [part]

  track_damage:
    cite: Fighting Armored Vehicles
    text: Damaged tracks stop a vehicle from moving.
    script: |
      forbid drive_slow(o), drive(o) when tracks in o.vehicle.damaged
        because "the tracks of {o.vehicle} are damaged"

  turret_drive_damage:
    cite: Fighting Armored Vehicles
    text: A damaged turret drive locks the turret, so the driver has to point the whole vehicle to aim it.
    script: |
      value locked(w: weapon) = turret_weapon(w) and turret_drive in w.vehicle.damaged
      value bears_on(w: weapon, v: vehicle?) = not locked(w) or v == none or v == w.vehicle.aimed_at
      forbid fire_cannon(o, w, target, soldier), fire_machinegun(o, w, target, soldier),
          base_of_fire(o, w, target, soldier), heavy_base_of_fire(o, w, target, soldier),
          overwatch_fire(o, w, target, soldier)
        when not bears_on(w, vehicle_under_fire(target, soldier))
        because "the turret of {w.vehicle} cannot turn, so its driver must move to aim at that target"
      forbid heavy_base_of_fire(o, w, target, soldier, facing, second_target, second_soldier)
        when not bears_on(w, vehicle_under_fire(second_target, second_soldier))
        because "the turret of {w.vehicle} cannot turn to the second target"

  locked_turret_line_of_fire:
    cite: Fighting Armored Vehicles
    text: A locked turret stays where it was pointing, until a move loses that aim or names a new one.
    ruling: The players judge whether a soldier on foot, or a target that has moved, is in line.
    script: |
      before shoot(o, w) when locked(w):
        say "the turret of {w.vehicle} cannot turn, so the target must be in line with it"

  gun_damage:
    cite: Fighting Armored Vehicles
    text: Gun damage silences the main gun, if the vehicle has one. Its other weapons still fire.
    script: |
      value gun_damaged(w: weapon) = w.vehicle != none and main_gun in w.vehicle.damaged
        and w == main_gun_of(w.vehicle)
      forbid fire_cannon(o, w), fire_machinegun(o, w), base_of_fire(o, w), heavy_base_of_fire(o, w),
          overwatch_fire(o, w)
        when gun_damaged(w) because "{w} is damaged"

  cooking_off:
    cite: Fighting Armored Vehicles
    text: A cook-off kills the crew and destroys every weapon and piece of equipment inside.
    ruling: >
      Passengers inside and people in the hatches die too. Riders on the outside survive, with what they
      carry.
    script: |
      event cook_off(v: vehicle):
        v.cooked_off = true
        for o in v.occupants:
          if inside(o) and o.alive: kill(o)
        for w in v.weapons:
          if w.carrier == none or not w.carrier.riding: w.destroyed = true
        for e in every equipment:
          if e.stowed_in == v: e.destroyed = true
      forbid deploy(o, e) when e.destroyed because "{e} is destroyed"
      forbid fire_cannon(o, w), fire_machinegun(o, w), base_of_fire(o, w), heavy_base_of_fire(o, w),
          overwatch_fire(o, w), fire_small_arm(o, w)
        when w.destroyed because "{w} is destroyed"

examples:
  the last hull point knocks a vehicle out, and the hull stops at 0:
    vehicles: {tank: {hull: 2, occupants: {ann: {role: driver}, bob: {role: gunner}}, weapons: {main: {}}}}
    steps: |
      damage_hull(tank)
      expect not knocked_out(tank) and can_move(tank) and can_fire(tank)
      damage_hull(tank); damage_hull(tank)
      expect tank.hull == 0 and knocked_out(tank) and not can_move(tank) and not can_fire(tank)
  no vehicle starts with less than no hull:
    vehicles: {tank: {hull: -1}}
    breaks: hull_damage
  a vehicle outlasts its crew:
    vehicles: {tank: {occupants: {ann: {role: driver}}}}
    steps: |
      kill(ann)
      expect survivors(tank) == 0 and not knocked_out(tank)
  the people of a wreck can only bail out:
    vehicles: {tank: {hull: 0, occupants: {ann: {role: driver}, bob: {riding: true}}}}
    steps: |
      expect refused drive_slow(ann) by wrecks
      expect refused turn_out(ann) by wrecks
      get_out(ann); dismount(bob)
      expect survivors(tank) == 2 and can walk(ann)
      expect refused get_in(ann, tank) by wrecks
      expect refused mount(bob, tank) by wrecks
  damaged tracks stop driving:
    vehicles: {tank: {on_road: true, occupants: {ann: {role: driver}}}}
    steps: |
      damage_part(tank, tracks); damage_part(tank, tracks)
      expect refused drive_slow(ann) by track_damage
      expect refused drive(ann) by track_damage
      expect not can_move(tank) and not knocked_out(tank) and tank.hull == 3
  a locked turret keeps its aim until the driver moves it:
    vehicles:
      tank:
        occupants: {ann: {role: gunner}, bob: {role: driver}}
        weapons: {coax: {type: machinegun, rapid_fire: 1}}
      ahead: {}
      flanker: {}
    occupants: {foe: {}}
    dice: [1, 1]
    steps: |
      fire_machinegun(ann, coax, ahead)
      damage_part(tank, turret_drive)
      fire_machinegun(ann, coax, soldier=foe)
      expect can fire_machinegun(ann, coax, ahead) and can_fire(tank)
      expect refused fire_machinegun(ann, coax, flanker) by turret_drive_damage
      expect refused heavy_base_of_fire(ann, coax, ahead, second_target=flanker) by turret_drive_damage
      drive_slow(bob, aim_at=flanker)
      expect can fire_machinegun(ann, coax, flanker) and not can fire_machinegun(ann, coax, ahead)
  a locked turret must point at a vehicle to shoot at the people on it:
    vehicles:
      tank: {occupants: {ann: {role: gunner}}, weapons: {coax: {type: machinegun, rapid_fire: 1}}}
      ahead: {occupants: {bob: {exposed: true}}}
      flanker: {occupants: {cyd: {riding: true}}}
    dice: [1]
    steps: |
      fire_machinegun(ann, coax, soldier=bob)
      damage_part(tank, turret_drive)
      expect can heavy_base_of_fire(ann, coax, ahead, second_soldier=bob)
      expect refused fire_machinegun(ann, coax, soldier=cyd) by turret_drive_damage
      expect refused heavy_base_of_fire(ann, coax, ahead, second_soldier=cyd) by turret_drive_damage
  hull weapons and small arms neither turn the turret nor need it:
    vehicles:
      tank:
        occupants: {ann: {role: gunner, exposed: true}}
        weapons: {bow: {type: machinegun, in_turret: false}, smg: {type: small_arm, carrier: ann}}
      foe: {}
    dice: [1, 1]
    steps: |
      fire_machinegun(ann, bow, foe); fire_small_arm(ann, smg, foe)
      expect tank.aimed_at == none
      damage_part(tank, turret_drive)
      expect can fire_machinegun(ann, bow, foe) and can base_of_fire(ann, smg, foe)
  gun damage silences only the main gun:
    vehicles:
      tank: {occupants: {ann: {role: gunner}}, weapons: {main: {}, coax: {type: machinegun}}}
      foe: {}
    steps: |
      damage_part(tank, main_gun)
      expect refused fire_cannon(ann, main, foe) by gun_damage
      expect can fire_machinegun(ann, coax, foe) and not can_fire(tank)
  gun damage stops a main autocannon, and spares a vehicle with no main gun:
    vehicles:
      scout: {damaged: [main_gun], occupants: {ann: {role: gunner}}, weapons: {flak: {type: autocannon}}}
      truck: {damaged: [main_gun], occupants: {bob: {role: gunner}}, weapons: {mg: {type: machinegun}}}
    steps: |
      expect refused base_of_fire(ann, flak, truck) by gun_damage
      expect can fire_machinegun(bob, mg, scout) and can_fire(truck)
  a cook-off takes everything inside and spares the riders:
    vehicles:
      tank:
        occupants: {ann: {role: commander, exposed: true}, bob: {}, rider: {riding: true}}
        weapons: {main: {}, smg: {type: small_arm, carrier: ann}, rifle: {type: small_arm, carrier: rider}}
    entities: {radio: {kind: equipment, stowed_in: tank}, mortar: {kind: equipment}}
    steps: |
      cook_off(tank)
      expect knocked_out(tank) and not ann.alive and not bob.alive and rider.alive
      expect main.destroyed and smg.destroyed and radio.destroyed
      expect not rifle.destroyed and not mortar.destroyed
  a carried weapon burns with its carrier, wherever the game lists it:
    vehicles: {tank: {occupants: {ann: {}}, weapons: {rifle: {type: small_arm, carrier: bob}}}}
    occupants: {bob: {}}
    entities: {smg: {kind: weapon, type: small_arm, carrier: ann}}
    steps: |
      cook_off(tank)
      expect smg.destroyed and not rifle.destroyed and tank.hull == 3
  what is destroyed cannot be used:
    vehicles:
      tank: {occupants: {ann: {role: gunner}}, weapons: {main: {destroyed: true}}}
      foe: {}
    entities: {radio: {kind: equipment, stowed_in: tank, destroyed: true}}
    steps: |
      expect refused fire_cannon(ann, main, foe) by cooking_off
      expect refused deploy(ann, radio) by cooking_off
      expect not can_fire(tank)
