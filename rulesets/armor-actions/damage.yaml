change:
  rules:
    hits:
      cite: Fighting Armored Vehicles
      text: A shot that gets through the armor rolls for the type of damage.
      ruling: The side that was struck makes no difference, and a wreck can still be hit.
      script: |
        event hit(v: vehicle, facing: Facing = front):
          damage_type(v, facing)

tables:
  damage_type:
    cite: Fighting Armored Vehicles
    text: What a shot that gets through does.
    takes: {v: vehicle, facing: Facing}
    key: roll d6
    rows:
      1: {label: No damage, script: pass}
      2: {label: Hull damage, script: damage_hull(v)}
      3: {label: Crew kill, script: crew_kill(v)}
      4: {label: Hull damage and crew kill, script: damage_hull(v); crew_kill(v)}
      5: {label: Part damage, script: part_damage(v)}
      6: {label: Cook-off, script: cook_off(v)}

  crew_kill:
    cite: Fighting Armored Vehicles
    text: Whose seat a crew kill strikes.
    takes: {v: vehicle}
    key: roll d6
    rows:
      1: {label: Radio operator, script: "strike_seat(v, radio_operator)"}
      2: {label: Machinegunner, script: "strike_seat(v, machinegunner)"}
      3: {label: Commander, script: "strike_seat(v, commander)"}
      4: {label: Driver, script: "strike_seat(v, driver)"}
      5: {label: Loader, script: "strike_seat(v, loader)"}
      6: {label: Gunner, script: "strike_seat(v, gunner)"}

  part_damage:
    cite: Fighting Armored Vehicles
    text: Which part is damaged.
    ruling: A 5 rolls again on this table, even when the hull has nothing left to lose.
    takes: {v: vehicle}
    key: roll d6
    rows:
      1: {label: Hull damage, script: damage_hull(v)}
      2: {label: Track damage, script: "damage_part(v, tracks)"}
      3: {label: Turret drive damage, script: "damage_part(v, turret_drive)"}
      4: {label: Gun damage, script: "damage_part(v, main_gun)"}
      5: {label: Hull damage and roll again, script: damage_hull(v); part_damage(v)}
      6: {label: Cook-off, script: cook_off(v)}

rules:
  seats:
    cite: Fighting Armored Vehicles
    text: A crew kill takes the person in the seat that was rolled.
    ruling: >
      An empty seat, or one whose occupant is dead, kills nobody and is not rolled again.
      Of several living people in one role, the first listed dies. Passengers, and any other role that has no
      row on the table, are never struck.
    script: |
      event strike_seat(v: vehicle, role: Role):
        let victim = first(o for o in v.occupants if o.role == role and o.alive and inside(o))
        if victim != none: kill(victim)
        else: say "nobody alive is in that seat"

examples:
  the odds of every kind of damage:
    vehicles: {tank: {hull: 9}}
    steps: hit(tank)
    odds:
      tank.cooked_off: 1/5
      tracks in tank.damaged: 1/30
      turret_drive in tank.damaged: 1/30
      main_gun in tank.damaged: 1/30
      tank.hull == 9: 11/18      # a 1, 3 or 6, or a 5 and then a 2, 3, 4 or 6
  a one does nothing:
    vehicles: {tank: {}}
    dice: [1]
    steps: |
      hit(tank)
      expect tank.hull == 3 and count(tank.damaged) == 0 and not knocked_out(tank)
  a three kills, and a four damages the hull as well:
    vehicles: {tank: {occupants: {ann: {role: driver}, bob: {role: gunner}}}}
    dice: [3, 4, 4, 6]
    steps: |
      hit(tank)
      expect not ann.alive and bob.alive and tank.hull == 3
      hit(tank)
      expect not bob.alive and tank.hull == 2
  each face of the crew die has its seat:
    vehicles:
      tank:
        occupants:
          one: {role: radio_operator}
          two: {role: machinegunner}
          three: {role: commander}
          four: {role: driver}
          five: {role: loader}
          six: {role: gunner}
    dice: [1, 2, 3, 4, 5, 6]
    steps: |
      for o in tank.occupants:
        expect o.alive
        crew_kill(tank)
        expect not o.alive
  an empty or dead seat kills nobody:
    vehicles: {tank: {occupants: {ann: {role: driver, alive: false}, bob: {role: gunner}, cyd: {}}}}
    steps: crew_kill(tank)
    odds: {"survivors(tank) == 2": 5/6, cyd.alive: 1}
  a crew kill misses riders and roles that have no row:
    vehicles:
      tank: {occupants: {ann: {role: dual_role}, bob: {role: co_driver}, cyd: {role: gunner, riding: true}}}
    steps: |
      crew_kill(tank)
      expect survivors(tank) == 3
  a wreck can still be hit, but those who got out are safe:
    vehicles: {tank: {hull: 0, occupants: {ann: {role: driver}, bob: {role: gunner}, cyd: {}}}}
    dice: [3, 4, 4, 6, 6]
    steps: |
      get_out(ann)
      hit(tank); hit(tank)
      expect not bob.alive and survivors(tank) == 2
      hit(tank)
      expect ann.alive and survivors(tank) == 1
  of two in a role the first listed dies first:
    vehicles: {tank: {occupants: {ann: {role: loader}, bob: {role: loader}}}}
    dice: [5, 5]
    steps: |
      crew_kill(tank)
      expect not ann.alive and bob.alive
      crew_kill(tank)
      expect not bob.alive
  each face of the part die has its part:
    vehicles: {tank: {}}
    dice: [1, 2, 3, 4, 6]
    steps: |
      part_damage(tank)
      expect tank.hull == 2
      for part in [tracks, turret_drive, main_gun]:
        expect part not in tank.damaged
        part_damage(tank)
        expect part in tank.damaged
      part_damage(tank)
      expect tank.cooked_off
  rolling again stays on the part table and goes on at hull 0:
    vehicles: {tank: {hull: 1}}
    dice: [5, 5, 5, 2]
    steps: |
      hit(tank)
      expect tank.hull == 0 and tracks in tank.damaged
