constants:
  boarding_reach: 1                    # places

kinds:
  equipment:
    at: place?                         # where it lies, if it is not stowed

assumed:
  boarding_reach: The source does not say how near a vehicle someone has to be.

change:
  rules:
    walking:
      cite: "Infantry Actions: Move"
      text: Someone on foot moves as far as {walk_cm} cm, and always at least one place.
      ruling: Terrain does not slow them. They may share a place with anything, but go only where a vehicle could.
      script: |
        value foot_step_cost(a: place, b: place) -> number? = board_scale if ground_allows(a, b) else none
        value places_a_walk_from(p: place) = reach(p, max(walk_cm, board_scale), foot_step_cost()) - [p]
        action walk(o: occupant, to: place in places_a_walk_from(place_of(o))) costs 1 from o.actions:
          o.at = to
        forbid walk(o) when not on_foot(o) because "{o} is not on foot"

    throwing:
      cite: "All: Throw"
      text: >
        Toss something the size of a grenade out of an open hatch, at a place within {throw_from_hatch_cm} cm that is
        in sight and has an enemy in it.
      ruling: >
        Anyone inside may throw while anyone is turned out. What the object does is left to a house rule, which may
        also list other places, as for smoke, `instead of throwing_targets(o)`.
      script: |
        action throw(
            o: occupant, cm: int in [throwing_distance(o, p) for p in throwing_targets(o)],
            to: place in [p for p in throwing_targets(o) if throwing_distance(o, p) == cm])
          costs 1 from o.actions:
          say "{o} throws an object {cm} cm, into {to}"
        forbid throw(o) when inside(o) and not hatch_open(o.vehicle) because "every hatch of {o.vehicle} is shut"
        value hatch_open(v: vehicle) = any(turned_out(o) for o in v.occupants)
        value throwing_range(o: occupant) = throw_from_hatch_cm
        value throwing_distance(o: occupant, p: place) = ceil(range_between(place_of(o), p))
        value throwing_targets(o: occupant) = [
          p for p in enemy_places(o.home) if throwing_distance(o, p) <= throwing_range(o) and in_sight(place_of(o), p)]
        value enemy_places(v: vehicle) = [enemy.at for enemy in battle_foes_left(v)] + [
          place_of(o) for o in every occupant if on_foot(o) and o.alive and not same_battle_side(v, o.home)]

rules:
  beside_a_vehicle:
    cite: "All: Get In / Get Out; Passenger: Mount/Dismount"
    text: >
      To get into or onto a vehicle, someone has to be near it: a distance in places of {boarding_reach} or less.
      Whoever gets out or jumps down is in its place.
    script: |
      instead of beside_in_battle(o, v): return distance(place_of(o), v.at) <= boarding_reach and not v.left_the_board
      before change_place(o, v): o.at = place_of(o) if v == none else none

  together_on_foot:
    text: People on foot are together, as a medic and a patient have to be, only if they are in one place.
    script: |
      instead of people_are_together(o, other) when place_of(o) != place_of(other): return false

  equipment_on_the_ground:
    cite: "All: Crew Use Equipment"
    text: Equipment on the ground is worked on only by those in its place.
    script: |
      forbid deploy(o, e) when e.stowed_in == none and e.at != place_of(o) because "{e} is in {e.at}, and {o} is not"
      always(e: equipment): e.stowed_in != none or e.at != none
        because "{e} is nowhere, so give it a place with `at`, or a vehicle with `stowed_in`"

examples:
  a walk is one place, and not into water:
    board: {grid: square, rows: "water . building ."}
    vehicles: {red: {like: medium_tank, at: B1}}
    steps: |
      expect refused walk(red.loader, C1) by walking
      get_out(red.loader)
      expect [p for p in every place if can walk(red.loader, p)] == [C1]
      walk(red.loader, C1)
      expect place_of(red.loader) == C1
  people get in or mount only from beside a vehicle, and get out where it is:
    board: {grid: square, size: 3 x 1}
    vehicles: {red: {at: C1}}
    occupants: {ann: {home: red, at: A1}}
    steps: |
      expect refused get_in(ann, red) by battle_boarding
      expect refused mount(ann, red) by battle_boarding
      walk(ann, B1); mount(ann, red); dismount(ann)
      expect place_of(ann) == C1
  a throw goes 15 cm from a hatch, and 20 cm on foot:
    board: {grid: square, size: 6 x 1}
    vehicles: {red: {like: medium_tank, at: A1, attacking: true}, blue: {at: D1}}
    occupants: {near: {home: blue, at: E1}, far: {home: blue, at: F1}}
    steps: |
      expect refused throw(red.commander, 15, D1) by throwing
      turn_out(red.commander); get_out(red.loader)
      expect throwing_targets(red.commander) == [D1] and throwing_targets(red.loader) == [D1, E1]
      expect refused throw(red.commander, 20, E1)
      expect refused throw(red.commander, 15, E1)
      throw(red.commander, 15, D1)
  nothing is thrown through a house:
    board: {grid: square, rows: ". building ."}
    vehicles: {red: {at: A1, attacking: true, occupants: {ann: {exposed: true}}}, blue: {at: C1}}
    steps: expect refused throw(ann, 10, C1)
  equipment on the ground is worked on where it lies:
    board: {grid: square, size: 2 x 1}
    vehicles: {red: {at: A1}}
    occupants: {ann: {home: red}}
    entities: {mortar: {kind: equipment, at: B1}}
    steps: |
      expect refused deploy(ann, mortar) by equipment_on_the_ground
      walk(ann, B1); deploy(ann, mortar)
  equipment has to be somewhere:
    board: {grid: square, size: 2 x 1}
    entities: {mortar: {kind: equipment}}
    breaks: equipment_on_the_ground
  people who have walked apart are not together:
    board: {grid: square, size: 2 x 1}
    vehicles: {red: {at: A1}}
    occupants: {ann: {home: red}, bob: {home: red}}
    steps: |
      expect people_are_together(ann, bob)
      walk(ann, B1)
      expect not people_are_together(ann, bob)
