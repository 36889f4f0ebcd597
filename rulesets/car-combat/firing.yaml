kinds:
  weapon:
    used_by: occupant?             # in this phase

change:
  rules:
    firepower:
      cite: Future Highways, gunners
      text: A vehicle is fit to fire while it is not wrecked and someone aboard can work its main weapon.
      ruling: The main weapon is the first one listed.
      script: |
        value can_fire(v: vehicle) = not knocked_out(v) and count(v.weapons) > 0
          and any(has_gun_controls(o) or mans(o, v.weapons[1]) for o in v.occupants if not out_of_action(o))

rules:
  firing:
    cite: Future Highways, gunners
    text: The driver, a gunner or dual-role crew may use an action to fire any of the vehicle's weapons.
    ruling: Range and the roll to hit are left to the players. Call weapon_hit for a shot that lands.
    script: |
      action fire(o: occupant, w: weapon) costs 1 from o.actions:
        w.used_by = o
        say "{o} fires {w}"
      forbid fire(o, w) when w.vehicle != o.vehicle because "{w} is not on the vehicle that {o} is in"

  no_weapons_for_the_rest:
    cite: Future Highways, co-drivers and passengers
    text: Co-drivers and passengers cannot fire the vehicle's weapons.
    ruling: That holds for a co-driver who has taken the wheel, too.
    script: |
      forbid fire(o) when crew_role(o) == co_driver because "a co-driver has no access to the weapons"
      forbid fire(o) when crew_role(o) == passenger because "a passenger has no access to the weapons"

  gunnery_controls:
    cite: Future Highways, drivers and gunners
    text: The driver's controls work the weapons. A gunner needs a duplicate set.
    ruling: A gunner without controls cannot fire. The driver always has them.
    script: |
      value has_gun_controls(o: occupant) = o.role == driver or is_gunner(o) and o.controls
      forbid fire(o) when is_gunner(o) and not has_gun_controls(o)
        because "{o} has no duplicate gunnery controls"

  tail_guns:
    cite: Future Highways, gunners
    text: A tail gunner works the weapon in the cupola or pintle by hand, and needs no controls for it.
    ruling: >
      That weapon is in use for as long as its gunner is fit to fire it. A tail gunner reaches the
      other weapons only if duplicate controls were bought.
    script: |
      value mans(o: occupant, w: weapon) = o.tail_gunner and w.mount == tail_mount
        and not out_of_action(o)
      allow fire(o, w) when mans(o, w) despite gunnery_controls
      forbid fire(o, w) when not mans(o, w) and any(mans(other, w) for other in w.vehicle.occupants)
        because "{w} is in the hands of the tail gunner"

  shared_weapons:
    cite: Future Highways, gunners
    text: Nobody may fire a weapon that another member of the crew is using.
    ruling: A weapon is in use from when it is fired to the end of that phase.
    script: |
      forbid fire(o, w) when w.used_by != none and w.used_by != o
        because "{w.used_by} is using {w} in this phase"
      after start_phase():
        for w in every weapon: w.used_by = none

  fire_after_moving:
    cite: Future Highways, gunners
    text: In a phase when the vehicle moves, its weapons are fired after the move.
    ruling: The crew rules only imply this, by making it a gunner's privilege to fire sooner.
    script: |
      forbid fire(o) when can move(o.vehicle) because "{o} must wait until {o.vehicle} has moved"

  gunners_fire_first:
    cite: Future Highways, gunners
    text: Gunners, dual-role crew among them, need not wait for the move.
    script: |
      allow fire(o) when is_gunner(o) despite fire_after_moving

examples:
  who may fire:
    vehicles:
      van:
        occupancy: 6
        occupants:
          ann: {role: driver}
          bob: {role: gunner}
          cyd: {role: dual_role}
          dee: {role: co_driver}
          eve: {role: passenger}
          fay: {role: loader}
        weapons: {laser: {}}
    steps: |
      expect [o for o in van.occupants if can fire(o, laser)] == [ann, bob, cyd]
      for o in [dee, eve, fay]:
        expect refused fire(o, laser) by no_weapons_for_the_rest
      change_over(dee); end_phase()
      expect refused fire(dee, laser) by no_weapons_for_the_rest
  nobody fires another vehicle's weapon:
    vehicles:
      coupe: {occupants: {ann: {role: driver}}}
      van: {weapons: {laser: {}}}
    steps: |
      expect refused fire(ann, laser) by firing
      expect not can_fire(coupe) and not can_fire(van)
  a gunner without controls cannot fire:
    vehicles:
      van:
        occupancy: 3
        occupants:
          ann: {role: driver}
          bob: {role: gunner, controls: false}
          cyd: {role: dual_role, controls: false}
        weapons: {laser: {}}
    steps: |
      expect refused fire(bob, laser) by gunnery_controls
      expect refused fire(cyd, laser) by gunnery_controls
      expect can_fire(van)
      kill(ann)
      expect not can_fire(van)
  a gunner fights on when the driver is dead, and a co-driver cannot:
    vehicles:
      van:
        occupancy: 3
        occupants: {ann: {role: driver}, bob: {role: gunner}, cyd: {role: co_driver}}
        weapons: {laser: {}}
    steps: |
      kill(ann)
      expect can_fire(van) and can fire(bob, laser)
      kill(bob)
      expect not can_fire(van)
  two people fire two weapons, never the same one:
    vehicles:
      van:
        occupancy: 2
        occupants: {ann: {role: driver}, bob: {role: gunner}}
        weapons: {laser: {}, cannon: {}}
    steps: |
      fire(bob, laser)
      expect refused fire(ann, laser) by shared_weapons
      fire(ann, cannon)
      end_phase()
      expect can fire(ann, laser) and can fire(bob, cannon)
  a weapon is not barred to the person who is using it:
    vehicles: {coupe: {occupants: {ann: {role: driver, actions: 2}}, weapons: {laser: {}}}}
    steps: |
      fire(ann, laser)
      expect can fire(ann, laser)
  the tail gun belongs to the tail gunner while he lives:
    vehicles:
      van:
        occupancy: 2
        occupants: {ann: {role: driver}, bob: {role: gunner, tail_gunner: true, controls: false}}
        weapons: {stinger: {mount: tail_mount}, laser: {}}
    steps: |
      expect can fire(bob, stinger) and can fire(ann, laser)
      expect refused fire(bob, laser) by gunnery_controls
      expect refused fire(ann, stinger) by tail_guns
      kill(bob)
      expect can fire(ann, stinger)
  a tail gunner keeps a vehicle fit to fire only if the tail gun is its main weapon:
    vehicles:
      van:
        occupancy: 2
        occupants:
          ann: {role: driver, alive: false}
          bob: {role: gunner, tail_gunner: true, controls: false}
        weapons: {stinger: {mount: tail_mount}}
    steps: |
      expect can_fire(van)
      stinger.mount = hood_mount
      expect not can_fire(van)
  gunners fire before the move, and the driver after it:
    vehicles:
      van:
        occupancy: 3
        speed: 20
        occupants: {ann: {role: driver}, bob: {role: gunner}, cyd: {role: dual_role}}
        weapons: {laser: {}}
    steps: |
      expect can fire(bob, laser) and can fire(cyd, laser)
      expect refused fire(ann, laser) by fire_after_moving
      move(van)
      expect can fire(ann, laser) and can fire(bob, laser)
      end_phase()                  # at 20 mph there is no move to wait for in phase 2
      expect can fire(ann, laser)
  dual-role crew are still gunners at the wheel:
    vehicles:
      van:
        occupancy: 2
        speed: 20
        occupants: {ann: {role: driver}, bob: {role: dual_role, at_wheel: true}}
        weapons: {laser: {}}
    steps: |
      expect can fire(bob, laser)
      expect refused fire(ann, laser) by fire_after_moving
