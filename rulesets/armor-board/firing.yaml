rules:
  measuring_a_shot:
    text: >
      Range and the side struck are measured from the attacker's place to the target's. That side also settles
      whether a front hatch gives cover.
    ruling: Someone on foot has no flanks.
    script: |
      value place_under_fire(target: vehicle?, soldier: occupant?) = target.at if soldier == none else place_of(soldier)
      instead of battle_attack_band(o, target, soldier):
        return battle_band_of_cm(range_between(place_of(o), place_under_fire(target, soldier)))
      instead of battle_melee_range(o, soldier): return range_between(place_of(o), place_of(soldier))
      instead of battle_attack_facing(o, target, soldier):
        let v = vehicle_under_fire(target, soldier)
        return front if v == none else side_toward(v, place_of(o))
      before shoot(o): map_where_fired(o.home, place_of(o))
      allow overwhelming_fire(o, w, range)
        when any(battle_band_of_cm(range_between(place_of(o), p)) == range for p in enemy_places(o.home))
        despite battle_shot_ranges

  line_of_fire:
    text: A shot needs a line of sight to a target that is still on the board.
    script: |
      value sees_vehicle(o: occupant, v: vehicle) = not v.left_the_board and in_sight(place_of(o), v.at)
      value sees_soldier(o: occupant, soldier: occupant) = not has_left(soldier)
        and in_sight(place_of(o), place_of(soldier))
      forbid fire_cannon(o, w, target), fire_machinegun(o, w, target), base_of_fire(o, w, target),
          heavy_base_of_fire(o, w, target), overwatch_fire(o, w, target), fire_small_arm(o, w, target)
        when target != none and not sees_vehicle(o, target) because "{o} cannot see {target}"
      forbid fire_cannon(o, w, target, soldier), fire_machinegun(o, w, target, soldier),
          base_of_fire(o, w, target, soldier), heavy_base_of_fire(o, w, target, soldier),
          overwatch_fire(o, w, target, soldier), fire_small_arm(o, w, target, soldier)
        when soldier != none and not sees_soldier(o, soldier) because "{o} cannot see {soldier}"
      forbid heavy_base_of_fire(o, w, target, soldier, facing, second_target)
        when second_target != none and not sees_vehicle(o, second_target) because "{o} cannot see {second_target}"
      forbid heavy_base_of_fire(o, w, target, soldier, facing, second_target, second_soldier)
        when second_soldier != none and not sees_soldier(o, second_soldier) because "{o} cannot see {second_soldier}"
      forbid melee(o, soldier) when not sees_soldier(o, soldier) because "{o} cannot see {soldier}"

  arcs_of_fire:
    cite: Fighting Armored Vehicles
    text: >
      A turret fires all round. A weapon in the hull, or in a turret whose drive is damaged, fires only to the vehicle's
      front, so the driver has to move to aim it.
    ruling: A turret locks facing forward.
    script: |
      value fixed_forward(w: weapon) = w.type != small_arm and w.vehicle != none and (not w.in_turret or locked(w))
      value in_arc(w: weapon, p: place) = not fixed_forward(w) or side_toward(w.vehicle, p) == front
      instead of bears_on(): return true
      forbid fire_cannon(o, w, target, soldier), fire_machinegun(o, w, target, soldier),
          base_of_fire(o, w, target, soldier), heavy_base_of_fire(o, w, target, soldier),
          overwatch_fire(o, w, target, soldier)
        when not in_arc(w, place_under_fire(target, soldier))
        because "{w} fires only to the front, so the driver must move to aim it"
      forbid heavy_base_of_fire(o, w, target, soldier, facing, second_target, second_soldier)
        when (second_target != none or second_soldier != none)
        and not in_arc(w, place_under_fire(second_target, second_soldier))
        because "{w} fires only to the front, and the second target is not there"

  field_of_view:
    cite: "Gunner: Overwatch"
    text: >
      A watcher's field of view is every place that is in sight, and in the arc of the weapon. They may shoot at a
      vehicle in any such place on its way, from the first to the last.
    ruling: Someone who walks, gets out or jumps down is shot at where they end up.
    script: |
      before about_to_enter(v) when count(v.occupants) > 0:
        let mover = first(v.occupants)     # anyone aboard stands for the vehicle
        for watcher in watchers_of(v): watcher.spotted = mover
        offer_battle_overwatch(mover)
      value watchers_of(v: vehicle) = [
        o for o in every occupant if o.on_overwatch and not same_battle_side(v, o.home) and sees_vehicle(o, v)]

examples:
  woods block a shot, and a hill sees over them:
    board: {grid: square, key: {h: {level: 1}}, rows: "h . woods . . . . ."}
    vehicles:
      red: {like: medium_tank, at: B1, attacking: true}
      blue: {at: H1, heading: west, occupants: {ann: {exposed: true}}}
    steps: |
      expect refused fire_cannon(red.gunner, red.main, blue) by line_of_fire
      expect refused fire_machinegun(red.gunner, red.mg, soldier=ann) by line_of_fire
      drive_slow(red.driver, to=A1)
      expect can fire_cannon(red.gunner, red.main, blue)
  a second burst needs sight and arc too:
    board: {grid: square, rows: ". woods . . . ."}
    vehicles:
      red: {like: medium_tank, at: D1, heading: east, attacking: true, weapons: {mg: {in_turret: false}}}
      ahead: {at: F1, heading: west}
      behind: {at: C1, heading: east}
      hidden: {at: A1, heading: east, occupants: {ann: {exposed: true}}}
    players: {blues: {controls: [ahead, behind, hidden]}}
    steps: |
      expect can heavy_base_of_fire(red.gunner, red.mg, ahead)
      expect refused heavy_base_of_fire(red.gunner, red.mg, ahead, second_target=behind) by arcs_of_fire
      expect refused heavy_base_of_fire(red.gunner, red.mg, ahead, second_target=hidden) by line_of_fire
      expect refused heavy_base_of_fire(red.gunner, red.mg, ahead, second_soldier=ann) by line_of_fire
  the side struck is the one toward the firer:
    board: {grid: hex, size: 3 x 3}
    vehicles: {red: {like: medium_tank, at: B1, attacking: true}, blue: {at: B2}}
    steps: |
      expect can fire_cannon(red.gunner, red.main, blue, facing=front)
      drive_slow(red.driver, to=C3)
      expect refused fire_cannon(red.gunner, red.main, blue, facing=front) by battle_sides_struck
      expect can fire_cannon(red.gunner, red.main, blue, facing=side)
  a front hatch gives no cover against someone who has walked round:
    board: {grid: square, size: 3 x 2}
    vehicles:
      red: {like: light_tank, at: C1, attacking: true}
      blue: {like: light_tank, at: A1, heading: east, occupants: {driver: {exposed: true}}}
    steps: |
      fire_machinegun(red.gunner, red.mg, soldier=blue.driver)
      let from_the_front = blue.driver.wounds
      get_out(red.commander); walk(red.commander, B2); walk(red.commander, A2); end_turn()
      expect refused fire_small_arm(red.commander, red.smg, none, blue.driver, front) by battle_sides_struck
      fire_small_arm(red.commander, red.smg, none, blue.driver, side)
    odds: {from_the_front == 1: 1/3, blue.driver.wounds > from_the_front: 5/6}
  range is measured to where someone on foot stands:
    board: {grid: square, size: 8 x 1}
    vehicles: {red: {like: light_tank, at: A1, attacking: true}, blue: {at: H1}}
    occupants: {near: {home: blue, at: D1}, middling: {home: blue, at: G1}, far: {home: blue}}
    steps: |
      for o in [near, middling, far]: fire_machinegun(red.gunner, red.mg, soldier=o)
      turn_out(red.commander)
      expect can overwhelming_fire(red.commander, red.smg, within_30_cm)
      expect can overwhelming_fire(red.commander, red.smg, beyond_30_cm)
    odds: {near.wounds == 1: 5/6, middling.wounds == 1: 2/3, far.wounds == 1: 1/2}
  melee reaches the next place, and nobody who has left:
    board: {grid: square, size: 5 x 1}
    vehicles: {red: {at: A1, attacking: true}, blue: {at: E1, occupants: {bob: {exposed: true}}}}
    occupants: {ann: {home: red, at: C1}}
    steps: |
      expect refused melee(ann, bob, side) by battle_melee_reach
      walk(ann, D1)
      expect can melee(ann, bob, side)
      leave_the_board(blue)
      expect refused melee(ann, bob, side) by line_of_fire
  a locked turret is aimed by turning the vehicle:
    board: {grid: square, size: 3 x 1}
    vehicles:
      red: {like: medium_tank, at: A1, attacking: true, damaged: [turret_drive]}
      blue: {at: C1, heading: west}
    steps: |
      expect refused fire_cannon(red.gunner, red.main, blue) by arcs_of_fire
      drive_slow(red.driver, to=B1)
      expect can fire_cannon(red.gunner, red.main, blue)
  overwatch catches a vehicle as it crosses a gap, and stops it there:
    board:
      grid: square
      key: {b: building}
      rows: |
        . . .
        b . b
        b . b
        . . .
    vehicles:
      red: {like: medium_tank, at: A1, attacking: true}
      blue: {like: medium_tank, at: B4}
    players: {blues: {controls: [blue], plays: [overwatch_fire]}}
    dice: [6, 6, 5, 2]
    steps: |
      overwatch(blue.gunner)
      drive_slow(red.driver, to=C1)
      expect red.at == B1 and tracks in red.damaged
  a move out of sight draws no fire:
    board: {grid: square, rows: ". . building ."}
    vehicles:
      red: {like: medium_tank, at: A1, attacking: true}
      blue: {like: medium_tank, at: D1}
    players: {blues: {controls: [blue], plays: [overwatch_fire]}}
    steps: |
      overwatch(blue.gunner)
      drive_slow(red.driver, to=B1)
      expect blue.gunner.on_overwatch and not blue.main.fired
