rules:
  entry:
    cite: "5.42"
    text: >
      A unit may enter an abandoned vehicle and become its crew. It must be in the vehicle's location when
      its own Movement Phase starts, and spend all its movement. It is inside once the fire it draws is over.
    ruling: It must be unpinned and in good order to try. The vehicle does not move in that turn.
    script: |
      action enter(o: occupant, v: vehicle):
        spend_all_movement(o)
        begin_transfer(o, entering)
        say "{o}'s unit starts to climb into {v}"
      forbid enter(o, v) as enters_if_empty
        when not abandoned(v) or any(p.transfer == entering and p.beneath == v for p in every occupant)
        because "{v} is not standing abandoned"
      forbid enter(o, v), load(o, v) as boards_from_beneath when o.beneath != v
        because "{o} is not on foot in the location of {v}"
      forbid enter(o) as enters_in_turn when not own_phase(o.owner, movement)
        because "a unit enters a vehicle only in its own Movement Phase"
      forbid enter(o) as enters_fresh when o.mf != unspent
        because "entering takes all of a unit's movement, and {o} has spent some"
      forbid move(v), cross_building(v), pivot(v), push_speed(v), overrun(v), exit_board(v)
        as new_crew_waits when any(o.mf == all_spent for o in crew(v))
        because "the crew of {v} spent this turn getting in"

  taking_over:
    cite: "5.42, 5.41"
    text: A unit that gets in is the vehicle's crew, and captures it if it was the enemy's.
    ruling: People who had no job in a vehicle take the role `dual_role`. An open top starts exposed.
    script: |
      event take_over(o: occupant, v: vehicle):
        for p in members(o):
          if p.role == passenger: p.role = dual_role
        go_aboard(o, v)
        if v.owner != o.owner and v.owner_before_capture == none: v.owner_before_capture = v.owner
        v.owner = o.owner
        set_hatches(v, v.open_topped and not v.hatch_barred and not shocked(v) and not stunned(v))
        say "{o}'s unit is now the crew of {v}"
      event go_aboard(o: occupant, v: vehicle):
        for p in members(o): p.vehicle = v; p.home = v; p.beneath = none

  no_quick_swap:
    cite: "5.42"
    text: Nobody may enter a vehicle in the turn in which its last crew left it.
    ruling: Where the text has the crew "right" the vehicle, it means "left".
    script: |
      forbid enter(o, v) when v.crew_left because "the last crew left {v} in this same turn"

  capture_in_close_combat:
    cite: "5.42, A21.2"
    text: >
      In the Close Combat Phase a unit in the location may enter an enemy vehicle whatever it has spent, and
      even in the turn in which the last crew left.
    ruling: >
      The exception is for captors, so the vehicle's own side waits for a later Movement Phase. Whether the unit
      has won the right to capture the vehicle is left to the players.
    script: |
      allow enter(o, v) when game.phase == close_combat and o.owner != v.owner
        despite enters_in_turn, enters_fresh, no_quick_swap

  boarding:
    cite: "5.43"
    text: >
      In its own Movement Phase a unit may board a stopped friendly vehicle in its location, as passengers or
      riders. It is aboard once the fire it draws is over.
    ruling: >
      It takes the rest of the unit's movement. Room aboard and the vehicle's MP are left to the players.
    script: |
      action load(o: occupant, v: vehicle, as_rider: bool = false):
        spend_all_movement(o)
        begin_transfer(o, mounting if as_rider else loading)
        say "{o}'s unit starts to board {v}"
      forbid load(o) as loads_in_turn when not own_phase(o.owner, movement) or o.mf == all_spent
        because "a unit boards only in its own Movement Phase, with movement left"
      forbid load(o, v) as loads_if_waiting when v.in_motion or not under_control(v) or v.owner != o.owner
        because "{v} is not a friendly vehicle, stopped and able to take passengers"
      event take_aboard(o: occupant, v: vehicle, as_rider: bool):
        for p in members(o): p.role = passenger; p.rider = as_rider
        go_aboard(o, v)
        match_hatches(v)
        say "{o}'s unit is aboard {v}"

  getting_off:
    cite: "5.43"
    text: In their own Movement Phase, passengers or riders may get off a stopped vehicle.
    script: |
      action unload(o: occupant):
        leave_vehicle(o)
        for p in members(o):
          if p.mf == unspent: p.mf = partly_spent
        begin_transfer(o, unloading)
      forbid unload(o) as unloads_passengers when o.vehicle == none or o.role != passenger
        because "{o} is not a passenger"
      forbid unload(o) as unloads_in_turn when not own_phase(o.owner, movement)
        because "passengers get off only in their own Movement Phase"
      forbid unload(o) as unloads_if_stopped
        when o.vehicle != none and (o.vehicle.in_motion or stunned(o.vehicle) or shocked(o.vehicle))
        because "{o.vehicle} is moving, stunned or shocked"

examples:
  infantry capture an abandoned tank and become its crew:
    state: {phase: movement}
    vehicles: {tank: {owner: second_player, nationality: russian, weapons: {gun: {}}}}
    occupants: {fay: {beneath: tank, nationality: italian}, gus: {beneath: tank}}
    steps: |
      enter(fay, tank)
      expect abandoned(tank)
      expect refused enter(gus, tank) by entry
      fire_resolved()
      expect crew(tank) == [fay] and tank.owner == first_player and survivors(tank) == 1
      expect buttoned_up(tank) and crew_morale(tank) == 7 and fay.counter == infantry
      expect refused enter(gus, tank) by entry
      expect refused move(tank) by entry
      expect refused abandon(tank) by leaving_by_choice
      end_turn(); end_turn(); skip_to(movement)
      expect can move(tank)
  a new crew is exposed in an open top, and keeps its jobs:
    state: {phase: movement}
    vehicles: {track: {open_topped: true, weapons: {mg: {}}}}
    occupants: {fay: {beneath: track, role: gunner, counter: vehicle_crew}}
    steps: |
      enter(fay, track); next_phase()
      expect crew_exposed(track) and fay.role == gunner and fay.beneath == none
  a unit must start its movement phase with the vehicle:
    state: {phase: movement}
    vehicles: {tank: {weapons: {gun: {}}}}
    occupants: {fay: {}, gus: {beneath: tank}}
    steps: |
      expect refused enter(fay, tank) by entry
      walk_to(fay, tank)
      expect refused enter(fay, tank) by entry
      skip_to(advance)
      expect refused enter(gus, tank) by entry
      end_turn(); end_turn(); skip_to(movement)
      expect can enter(fay, tank)
  nobody enters in the turn the crew left, except a captor in close combat:
    state: {phase: movement}
    vehicles: {tank: {like: m4}}
    occupants: {fay: {beneath: tank}, foe: {beneath: tank, owner: second_player, mf: all_spent}}
    steps: |
      abandon(tank)
      expect refused enter(fay, tank) by no_quick_swap
      skip_to(close_combat)
      expect refused enter(tank.driver, tank) by no_quick_swap
      expect refused enter(fay, tank) by no_quick_swap
      enter(foe, tank); next_phase()
      expect crew(tank) == [foe] and tank.owner == second_player
  a crew may go back in a later turn:
    state: {phase: movement}
    vehicles: {tank: {like: m4}}
    steps: |
      abandon(tank)
      end_turn(); end_turn(); skip_to(movement)
      enter(tank.driver, tank); fire_resolved()
      expect count(crew(tank)) == 5
  passengers and riders board a stopped friendly vehicle:
    vehicles:
      track: {like: spw_251_1}
      rolling: {like: spw_251_1, in_motion: true}
      foe: {like: spw_251_1, owner: second_player}
    occupants:
      pat: {beneath: track, role: gunner}
      ray: {beneath: track}
      tired: {beneath: track, mf: all_spent}
      late: {beneath: rolling}
      lost: {beneath: foe}
    steps: |
      expect refused load(pat, track) by boarding
      skip_to(movement)
      expect refused load(tired, track) by boarding
      expect refused load(late, rolling) by boarding
      expect refused load(lost, foe) by boarding
      expect refused load(late, track) by entry
      load(pat, track); load(ray, track, as_rider=true)
      move(track)
      expect passengers(track) == [pat, ray] and pat.exposed and not pat.rider and ray.rider
  passengers get off a stopped vehicle in their own movement phase:
    vehicles:
      tank:
        in_motion: true
        weapons: {gun: {}}
        occupants: {ann: {role: driver}, ray: {rider: true}, pat: {}}
    steps: |
      skip_to(movement)
      expect refused unload(ray) by getting_off
      stop(tank)
      expect refused unload(ann) by getting_off
      unload(ray)
      expect ray.beneath == tank and not ray.rider and ray.mf == partly_spent and not tank.crew_left
      expect refused unload(ray) by getting_off
      next_phase()
      expect refused unload(pat) by getting_off
  nobody gets on or off a stunned vehicle:
    state: {phase: movement}
    vehicles: {tank: {weapons: {gun: {}}, occupants: {ann: {role: driver}, pat: {}}}}
    occupants: {fay: {beneath: tank}}
    steps: |
      stun(tank)
      expect refused unload(pat) by getting_off
      expect refused load(fay, tank) by boarding
