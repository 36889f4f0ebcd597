constants:
  walking_hexes: 2
  advancing_hexes: 1
  routing_hexes: 3
  rally_drm: 1

kinds:
  occupant:
    walked: bool = false               # in this phase

assumed:
  walking_hexes: Infantry movement is outside these rules.
  advancing_hexes: Infantry movement is outside these rules.
  routing_hexes: Infantry movement is outside these rules.
  rally_drm: The rally roll is outside these rules.

change:
  constants:
    battle_own_phases: "[rally, prep_fire, movement, advancing_fire, advance, close_combat]"
  rules:
    battle_walking:
      text: >
        A unit on foot walks up to {walking_hexes} hexes in its Movement Phase, and {advancing_hexes} more in its
        Advance Phase.
        It keeps out of the hex of a manned enemy vehicle, or of enemy infantry who are not broken. It goes no further
        once it is pinned or broken.
      ruling: >
        A unit that has fired, or has just bailed out, waits for the Advance Phase. Nor does it get into a vehicle in
        that Movement Phase.
      script: |
        action walk(o: occupant, to: place in hexes_to_walk_to(o)):
          for p in members(o): p.walked = true
          for p in route(place_of(o), to, foot_step(o)):
            if not steady(o): break
            step_on_foot(o, p)
            if game.phase == movement: draw_fire_on_foot(o, none)
          if game.phase == movement: spend_all_movement(o)
        value free_to_walk(o: occupant) = o.vehicle == none and steady(o) and o.transfer == staying and not o.walked
          and (own_phase(o.owner, advance)
            or own_phase(o.owner, movement) and o.mf != all_spent and not o.fired and not o.hazardous)
        value hexes_to_walk_to(o: occupant) -> list of place:
          if not free_to_walk(o): return []
          let hexes = walking_hexes if game.phase == movement else advancing_hexes
          return reach(place_of(o), hexes, foot_step(o)) - [place_of(o)]
        value foot_step(o: occupant, a: place, b: place) -> int?:
          let v = vehicle_at(b)
          if any(p.at == b and p.owner != o.owner and p.alive and can_hold_ground(p) for p in every occupant):
            return none
          return 1 if ground_allows(a, b) and (v == none or v.owner == o.owner or abandoned(v)) else none
        event step_on_foot(o: occupant, to: place):
          for p in members(o): p.at = to; p.beneath = vehicle_at(to)
        forbid enter(o), load(o) when game.phase == movement and (o.fired or o.hazardous)
          because "{o}'s unit has fired, or has just bailed out"
        forbid walk_to() because "the board shows the way, so use walk"
        after end_phase():
          for o in every occupant: o.walked = false

rules:
  hex_board_locations:
    cite: "5.42"
    text: A unit is in a vehicle's location when it is on foot in the same hex. Only from there can it get in.
    script: |
      after set_up():
        for o in every occupant:
          if o.vehicle == none and o.home != none:
            if o.at == none: o.at = o.home.at if o.beneath == none else o.beneath.at
            if o.beneath == none or o.beneath.at != o.at: o.beneath = vehicle_at(o.at)
      before leave_vehicle(o):
        for p in members(o): p.at = o.vehicle.at
      after go_aboard(o):
        for p in members(o): p.at = none
      # A crew that gets back in may keep its side in the battle.
      after take_over() when game.battle_cease_fire: game.battle_cease_fire = battle_is_decided()
      before enter_place(v, p):
        for o in every occupant:
          if o.vehicle == none and o.at == p: o.beneath = v
          elif o.beneath == v: o.beneath = none

  hex_board_placing_units:
    text: A unit on foot stands on ground that it can enter. If its side has a player, so has it, and not the enemy's.
    script: |
      always(o: occupant): o.vehicle != none or passable(place_of(o))
        because "{o} is in {place_of(o)}, but cannot enter {place_of(o).terrain}, so give them another `at`"
      always(o: occupant): o.vehicle == none or o.at in [none, o.vehicle.at]
        because "{o} is aboard {o.vehicle}, so take out their `at`, or list them under the game's own `occupants`"
      value under_the_wrong_player(o: occupant) = allied(o.home, o.home) and not allied(o, o.home)
        and (not allied(o, o) or any(allied(o, enemy) for enemy in battle_enemies(o.home)))
      always(o: occupant): o.vehicle != none or o.home == none or not under_the_wrong_player(o)
        or captured(o.home) or o.owner != o.home.owner
        because "{o} is on the side of {o.home}, so put them under the same player's `controls`"

  hex_board_counters:
    text: A unit on foot acts, and is shot at, as one counter. Name the first of its living people.
    script: |
      value units_on_foot() = units_among([o for o in every occupant if o.vehicle == none and o.alive])
      value stands_for_unit(o: occupant) = o == first(members(o))
      forbid walk(o), enter(o), load(o), unload(o), fire_small_arms(o), fire_small_arms_at_unit_on_foot(o)
        when not stands_for_unit(o) because "{o} does not stand for the unit"
      forbid fire_ordnance_at_unit_on_foot(firer, target), fire_weapon_at_unit_on_foot(firer, target),
          fire_small_arms_at_unit_on_foot(firer, target)
        when target.vehicle == none and not stands_for_unit(target) because "{target} does not stand for the unit"

  hex_board_holding_ground:
    text: A unit of infantry on foot that is not broken holds an area as a vehicle does. A crew does not.
    script: |
      value can_hold_ground(o: occupant) = o.counter == infantry and not o.broken
      instead of infantry_holding(attacking) when game.objective == hold_the_area:
        return [
          o for o in units_on_foot()
          if o.home.attacking == attacking and can_hold_ground(o) and place_of(o) in game.objective_area]

  hex_board_friends_in_the_way:
    text: Nobody fires into a hex at a unit on foot, if their own side has anyone there, on foot or not.
    script: |
      value friends_in(owner: Player, p: place) = any(
        o.owner == owner and o.alive and place_of(o) == p for o in every occupant)
      forbid fire_ordnance_at_unit_on_foot(w, target), fire_weapon_at_unit_on_foot(w, target)
        when w.vehicle.at != place_of(target) and friends_in(w.vehicle.owner, place_of(target))
        because "friends are in the same hex as {target}"
      forbid fire_small_arms_at_unit_on_foot(o, target)
        when place_of(o) != place_of(target) and friends_in(o.owner, place_of(target))
        because "friends are in the same hex as {target}"

  hex_board_no_wasted_rifle_fire:
    text: Rifles and machine guns are not fired at those aboard a vehicle whose armor shields them all.
    script: |
      value shields_everyone(v: vehicle, angle: Angle) = v.armored and not treated_as_unarmored(v, angle)
        and not any(p.rider or vulnerable(p, angle) for p in crew(v) + passengers(v))
      forbid fire_small_arms(o, target, facing, tem, range, levels_above)
        when shields_everyone(target, angle_of_fire(target, facing, range, levels_above))
        because "nobody aboard {target} is exposed"
      forbid fire_at_people(w, target, facing, tem, range, levels_above)
        when w.type == machine_gun and shields_everyone(target, angle_of_fire(target, facing, range, levels_above))
        because "nobody aboard {target} is exposed"

  hex_board_overruns:
    text: An overrun ends in the hex of its target, so the vehicle has to be able to drive there.
    script: |
      forbid overrun(v, target) when not target.alive or not stands_for_unit(target)
        or place_of(target) != v.at and not can_step(v, v.at, place_of(target))
        because "{v} cannot drive over {target}"
      after overrun(v, target): drive_to(v, place_of(target))

  hex_board_capture:
    cite: "5.42, A21.2"
    text: >
      A unit captures an abandoned enemy vehicle by getting in, which it may also do in its own Close Combat Phase.
      That keeps the old crew out for good. It cannot while an unbroken unit of the other side stands there.
    ruling: Captors cannot learn to work it within a battle, so it fights and holds ground for neither side.
    script: |
      value captured(v: vehicle) = v.owner != owner_as_the_battle_began(v)
      value guarded(v: vehicle) = any(
        p.owner == v.owner and p.vehicle == none and p.at == v.at and p.alive and not p.broken for p in every occupant)
      forbid enter(o, v) when v.owner != o.owner and guarded(v) because "{v} is guarded"
      instead of in_the_battle(v) when captured(v): return false
      forbid any action(v: vehicle) when captured(v) because "{v} has been captured"
      forbid any action(w: weapon) when captured(w.vehicle) because "{w.vehicle} has been captured"

  hex_board_routing:
    cite: "5.311"
    text: >
      In each Rout Phase, a broken unit on foot that an enemy vehicle sees in the open runs up to {routing_hexes}
      hexes, unless it has just routed from its vehicle. It makes for the nearest hex with cover or out of sight, or
      else gets as far off as it can, and never steps closer to an enemy that sees it.
    script: |
      value watchers(o: occupant, p: place) = [
        v for v in every vehicle if v.owner != o.owner and armed(v) and in_the_battle(v) and in_sight(v.at, p)]
      value sheltered(o: occupant, p: place) = cover_at(p) > 0 or count(watchers(o, p)) == 0
      value rout_step(o: occupant, a: place, b: place) -> int? = (
        foot_step(o, a, b) if all(distance(v.at, b) >= distance(v.at, a) for v in watchers(o, a)) else none)
      value worth_as_refuge(o: occupant, p: place) = (
        1000 - distance(o.at, p) if sheltered(o, p) else min(distance(v.at, p) for v in watchers(o, p)))
      before rout_from(v):
        for o in crew(v): o.walked = true
      before end_phase() when game.phase == rout:
        for o in units_on_foot():
          if o.broken and not o.walked and not sheltered(o, o.at): rout_on_foot(o)
      event rout_on_foot(o: occupant):
        let hexes = reach(o.at, routing_hexes, rout_step(o))
        let best = max(worth_as_refuge(o, p) for p in hexes)
        let way = route(o.at, first(p for p in hexes if worth_as_refuge(o, p) == best), rout_step(o))
        for p in way:
          if not o.alive: break
          say "{o}'s unit routs to {p}"
          step_on_foot(o, p)
          if interdicted(o, p): morale_check(o, 0, no_armor)

  hex_board_interdiction:
    cite: "5.2, A10.532"
    text: A routing unit checks morale in each hex without cover on which a weapon that may interdict bears.
    script: |
      value interdicted(o: occupant, p: place) = cover_at(p) == 0
        and any(may_interdict(w) and bears_on(w, p) for v in watchers(o, p) for w in v.weapons)

  hex_board_rallying:
    cite: A10.3
    text: >
      As its own Rally Phase ends, a broken unit rolls two dice, adds {rally_drm}, and takes off the cover of its
      hex. It rallies on its morale or less.
    script: |
      before end_phase() when game.phase == rally:
        for o in units_among([p for p in every occupant if p.broken and p.alive and p.owner == game.phasing]):
          if o.vehicle == none or in_play(o.vehicle): try_to_rally(o)
      event try_to_rally(o: occupant):
        let total = roll 2d6 + rally_drm - cover_at(place_of(o))
        say "rally of {o}'s unit: {total} against a morale of {morale_of(o)}"
        if total <= morale_of(o):
          rally_unit(o)
          say "{o}'s unit rallies"

examples:
  infantry hold ground until they break, and a crew does not:
    board: {grid: hex, size: 1 x 4}
    state: {objective: hold_the_area, objective_area: A2..A3}
    vehicles:
      red: {like: m4, at: A2, attacking: true}
      blue: {like: m4, at: A4}
    occupants: {bob: {home: blue, at: A3}, cyd: {home: blue, at: A3, counter: vehicle_crew}}
    steps: |
      expect defenders_win() and infantry_holding(false) == [bob]
      leave_the_board(blue)
      expect defenders_win() and not battle_is_decided()
      bob.broken = true
      expect attackers_win() and battle_is_decided()
  nobody walks in on enemy infantry who are not broken:
    board: {grid: hex, size: 1 x 4}
    state: {phase: movement}
    vehicles: {red: {like: m4, at: A4, attacking: true}, blue: {like: m4, at: A1}}
    occupants: {ann: {home: red, at: A3}, bob: {home: blue, at: A2}}
    steps: |
      expect refused walk(ann, A2)
      bob.broken = true
      expect can walk(ann, A2)
  nobody steals a tank from beside its crew:
    board: {grid: hex, size: 1 x 3}
    state: {phase: movement}
    vehicles: {red: {like: m4, at: A3, attacking: true}, blue: {like: m4, at: A1}}
    occupants: {ann: {home: red, at: A1}}
    steps: |
      for o in units_among(crew(blue)): leave_vehicle(o)
      expect refused enter(ann, blue) by hex_board_capture
  rifles wait for an open hatch:
    board: {grid: hex, size: 1 x 3}
    state: {phase: prep_fire}
    vehicles: {red: {like: m4, at: A3, attacking: true}, blue: {like: m4, at: A1, heading: south}}
    occupants: {ann: {home: red, at: A2}}
    steps: |
      expect refused fire_small_arms(ann, blue, front, 0, 1) by hex_board_no_wasted_rifle_fire
      expect refused fire_at_people(red.coax, blue, front, 0, 2) by hex_board_no_wasted_rifle_fire
  nobody shells their own infantry:
    board: {grid: hex, size: 1 x 4}
    state: {phase: prep_fire}
    vehicles: {red: {like: m4, at: A4, attacking: true}, blue: {like: m4, at: A1}}
    occupants: {ann: {home: red, at: A2}, dan: {home: red, at: A3}, bob: {home: blue, at: A2}}
    steps: |
      expect refused fire_weapon_at_unit_on_foot(red.coax, bob) by hex_board_friends_in_the_way
      expect refused fire_small_arms_at_unit_on_foot(dan, bob) by hex_board_friends_in_the_way
      expect can fire_small_arms_at_unit_on_foot(ann, bob)
  a unit gets in only from the same hex, in a later Movement Phase:
    board: {grid: hex, size: 4 x 1}
    state: {phase: movement}
    vehicles: {red: {at: A1, weapons: {gun: {}}}}
    occupants: {ann: {home: red, at: D1}}
    steps: |
      expect refused enter(ann, red) by boards_from_beneath
      expect refused walk_to(ann, red) by battle_walking
      expect refused walk(ann, A1)
      walk(ann, B1); skip_to(advance); walk(ann, A1)
      expect refused walk(ann, B1)
      end_turn(); end_turn(); skip_to(movement); enter(ann, red); end_phase()
      expect ann.vehicle == red and ann.at == none
  a crew that gets back in at the last moment fights on:
    board: {grid: hex, size: 2 x 1}
    state: {phase: movement, battle_cease_fire: true}
    vehicles: {red: {at: A1, attacking: true, weapons: {gun: {}}}, blue: {at: B1}}
    occupants: {ann: {home: red}}
    steps: |
      enter(ann, red); end_phase()
      expect in_the_battle(red) and not game.battle_cease_fire
  a vehicle that drives up to a unit can pick it up:
    board: {grid: hex, size: 3 x 1}
    state: {phase: movement}
    vehicles: {red: {like: spw_251_1, at: A1}}
    occupants: {ann: {home: red, at: B1}, bob: {home: red, at: C1}}
    steps: |
      move_to(red, C1); stop(red)
      expect can load(bob, red) and not can load(ann, red)
  nobody stands in the water:
    board: {grid: hex, rows: ". water"}
    vehicles: {red: {at: A1}}
    occupants: {ann: {home: red, at: B1}}
    breaks: hex_board_placing_units
  someone aboard is where the vehicle is:
    board: {grid: hex, size: 2 x 1}
    vehicles: {red: {at: A1, occupants: {ann: {at: B1}}}}
    breaks: hex_board_placing_units
  a unit on foot is not left without a player:
    board: {grid: hex, size: 2 x 1}
    vehicles: {red: {at: A1}}
    occupants: {ann: {home: red}}
    players: {reds: {controls: [red]}}
    breaks: hex_board_placing_units
  nor given to the enemy:
    board: {grid: hex, size: 2 x 1}
    vehicles: {red: {at: A1, attacking: true}, blue: {at: B1}}
    occupants: {ann: {home: red}}
    players: {reds: {controls: [red]}, blues: {controls: [blue, ann]}}
    breaks: hex_board_placing_units
  a crew on foot is one counter:
    board: {grid: hex, size: 1 x 3}
    state: {phase: advancing_fire}
    vehicles: {red: {like: m4, at: A3, attacking: true}, blue: {like: m4, at: A1}}
    steps: |
      bail_out(blue.driver)
      expect refused fire_weapon_at_unit_on_foot(red.coax, blue.driver) by hex_board_counters
      end_turn(); skip_to(movement)
      expect refused walk(blue.driver, A2) by hex_board_counters
      expect battle_units_acting() == [blue.commander] and can walk(blue.commander, A2)
  an overrun ends among the infantry, and not in a building with the hatches open:
    board: {grid: hex, rows: "building . ."}
    state: {phase: movement}
    vehicles: {red: {like: spw_251_1, at: B1, attacking: true}, blue: {at: A1, off_board: true}}
    occupants: {ann: {home: blue, at: A1}, bob: {home: blue, at: C1}}
    dice: [6, 6]
    steps: |
      expect refused overrun(red, ann, 4) by hex_board_overruns
      overrun(red, bob, 4)
      expect red.at == C1
  a squad captures an abandoned tank, which then serves nobody:
    board: {grid: hex, size: 3 x 1}
    state: {phase: advance}
    vehicles: {red: {at: A1, attacking: true}, blue: {at: B1, weapons: {gun: {}}}}
    occupants: {ann: {home: red}}
    players: {reds: {controls: [red, ann], plays: [enter]}}
    steps: |
      walk(ann, B1); end_phase(); play_battle_phases(); end_turn(); skip_to(movement)
      expect captured(blue) and not in_the_battle(blue) and blue not in battle_vehicles_acting()
      expect refused move(blue) by hex_board_capture
      expect refused fire_ordnance(blue.gun, red) by hex_board_capture
  a broken crew routs from its vehicle, and in the next turn to the woods:
    board: {grid: hex, key: {w: woods}, rows: [., ., ., ., w]}
    state: {phase: rout}
    vehicles: {red: {like: spw_251_1, at: A3, attacking: true}, blue: {like: pzkpfw_ivh, at: A1}}
    dice: [2, 2]
    steps: |
      break_unit(red.gunner); end_phase()
      expect abandoned(red) and place_of(red.gunner) == A3
      end_turn(); end_turn()
      expect place_of(red.gunner) == A5 and place_of(red.driver) == A5
  a unit that breaks after it has moved routs in that same turn:
    board: {grid: hex, key: {w: woods}, rows: [., ., ., ., w]}
    state: {phase: movement}
    vehicles: {red: {like: spw_251_1, at: A4, attacking: true}, blue: {like: pzkpfw_ivh, at: A1}}
    players: {blues: {controls: [blue], may: []}}
    steps: |
      abandon(red); end_phase(); break_unit(red.gunner); end_turn()
      expect place_of(red.gunner) == A5
  a unit that has fired, or has just bailed out, does not climb aboard:
    board: {grid: hex, size: 1 x 3}
    state: {phase: movement}
    vehicles: {red: {like: spw_251_1, at: A1}, pink: {at: A2, weapons: {gun: {}}}}
    occupants: {ann: {home: red, hazardous: true}, bob: {home: pink, fired: true}}
    players: {reds: {controls: [red, pink, ann, bob]}}
    steps: |
      expect refused load(ann, red) by battle_walking
      expect refused enter(bob, pink) by battle_walking
  a broken unit rallies more easily in cover:
    board: {grid: hex, rows: ". building"}
    vehicles: {red: {at: A1}}
    occupants: {ann: {home: red, broken: true}, bob: {home: red, at: B1, broken: true}}
    steps: end_phase()
    odds: {not ann.broken: 15/36, not bob.broken: 26/36}
