constants:
  board_scale: 1                       # one place, in the game's own measure of range
  front_arc_degrees: 45
  rear_arc_degrees: 135

kinds:
  vehicle:
    at: place
    heading: Direction = north
  occupant:
    at: place?                         # on foot, once parted from their vehicle

assumed:
  board_scale: No source gives the size of a place.
  front_arc_degrees: No source says where the front of a vehicle ends.
  rear_arc_degrees: No source says where the rear of a vehicle begins.

change:
  rules:
    battle_range:
      text: The range is the distance on the board, at {board_scale} for each place.
      script: |
        value range_between(a: place, b: place) = distance(a, b) * board_scale
        value battle_range(v: vehicle, enemy: vehicle) = range_between(v.at, enemy.at)
        value battle_range_to_nearest(v: vehicle) = places_to_nearest_foe(v, v.at) * board_scale
        value places_to_nearest_foe(v: vehicle, p: place) -> int:
          let distances = [distance(p, enemy.at) for enemy in battle_foes_left(v)]
          return min(distances) if count(distances) > 0 else 0
    battle_facing:
      text: A shot strikes the side of its target that is toward the firer. A flank is won only by driving there.
      script: |
        value battle_facing(v: vehicle, enemy: vehicle) = side_toward(enemy, v.at)
        event face_battle_enemy(v: vehicle, enemy: vehicle): turn_toward(v, enemy.at)
        # A board has no flanks to keep track of.
        event gain_battle_flank(v: vehicle, enemy: vehicle): pass
        event lose_battle_flank(v: vehicle): pass
    battle_people_on_foot:
      text: People on foot are on the side of their own vehicle, and stay behind when it drives off.
      script: |
        always(o: occupant): o.home != none because "{o} needs a `home`: a vehicle of their side"
        value place_of(o: occupant) -> place:
          if o.vehicle != none: return o.vehicle.at
          return o.home.at if o.at == none else o.at
        before enter_place(v):
          for o in every occupant:
            if o.vehicle == v: o.at = none
            elif o.vehicle == none and o.home == v: o.at = place_of(o)

rules:
  board_deployment:
    text: Each vehicle stands on ground that it can enter, and has that place to itself.
    ruling: A wreck takes up no room.
    script: |
      value takes_up_room(v: vehicle) = not v.left_the_board and not knocked_out(v)
      value vehicle_at(p: place) = first(v for v in every vehicle if v.at == p and takes_up_room(v))
      always(v: vehicle): not takes_up_room(v) or vehicle_at(v.at) == v
        because "{v} and {vehicle_at(v.at)} are both in {v.at}, so give one of them another `at`"
      always(v: vehicle): not takes_up_room(v) or can_stand_in(v, v.at)
        because "{v} is in {v.at}, but cannot enter {v.at.terrain}, so give it another `at`"

  board_arcs:
    text: >
      Take the direction of the grid that is nearest to a place. The place is to a vehicle's front if that is within
      {front_arc_degrees} degrees of its heading, to its rear from {rear_arc_degrees} degrees, and otherwise to
      its side.
    ruling: Of two directions that are as near, the one nearer the front counts. A vehicle's own place is to its front.
    script: |
      value degrees_off(a: place, heading: Direction, b: place) = (
        0 if a == b else min(angle(heading, d) for d in toward(a, b)))
      value arc_of(a: place, heading: Direction, b: place) -> Facing:
        let degrees = degrees_off(a, heading, b)
        return front if degrees <= front_arc_degrees else rear if degrees >= rear_arc_degrees else side
      value side_toward(v: vehicle, p: place) = arc_of(v.at, v.heading, p)
      event turn_toward(v: vehicle, p: place):
        if degrees_off(v.at, v.heading, p) > 0: v.heading = first(toward(v.at, p))

  board_markers:
    text: On a drawing of the board, wrecks and the dead are crossed out.
    script: |
      value crossed_out_vehicle(v: vehicle) = knocked_out(v)
      value crossed_out_occupant(o: occupant) = not o.alive

  board_heat_map:
    text: The map of many battles shows where each side drove and lost vehicles, and the places that it fired from.
    script: |
      event map_where_fired(v: vehicle, p: place): pass

examples:
  the dead are crossed out:
    board: {grid: square, size: 2 x 1}
    vehicles: {red: {at: A1, occupants: {ann: {}, bob: {}}}}
    steps: |
      kill(ann)
      expect crossed_out_occupant(ann) and not crossed_out_occupant(bob) and not crossed_out_vehicle(red)
  range is counted on the board:
    board: {grid: hex, size: 6 x 3}
    vehicles: {red: {at: A1, attacking: true}, blue: {at: [F1, C1], copies: 2}}
    players: {blues: {controls: [blue]}}
    steps: expect battle_range(red, blue_1) == 5 and battle_range_to_nearest(red) == 2
  a vehicle with no enemy has no range:
    board: {grid: hex, size: 2 x 2}
    vehicles: {red: {at: A1}}
    steps: expect battle_range_to_nearest(red) == 0
  of six hexes, one is to the front and one to the rear:
    board: {grid: hex, size: 3 x 3}
    vehicles: {red: {at: B2}}
    steps: |
      expect [side_toward(red, p) for p in [B1, C2, C3, B3, B2]] == [front, side, side, rear, front]
      expect side_toward(red, C1) == front
  only turning or driving changes the side that is struck:
    board: {grid: square, size: 3 x 1}
    vehicles: {red: {at: A1, heading: east, attacking: true}, blue: {at: C1, heading: east}}
    steps: |
      lose_battle_flank(red); gain_battle_flank(blue, red)
      expect battle_facing(red, blue) == rear and battle_facing(blue, red) == front
      face_battle_enemy(blue, red); face_battle_enemy(red, blue)
      expect blue.heading == west and battle_facing(red, blue) == front
  someone who gets out is left behind:
    board: {grid: square, size: 3 x 1}
    vehicles: {red: {at: A1, occupants: {ann: {}, bob: {}}}}
    steps: |
      ann.vehicle = none
      drive_to(red, C1)
      expect place_of(ann) == A1 and place_of(bob) == C1
  someone on foot needs a side:
    board: {grid: square, size: 2 x 1}
    occupants: {ann: {at: A1}}
    breaks: battle_people_on_foot
  two vehicles cannot share a place:
    board: {grid: square, size: 2 x 1}
    vehicles: {red: {at: A1, attacking: true}, blue: {at: A1}}
    breaks: board_deployment
  no vehicle starts in the water:
    board: {grid: square, rows: ". water"}
    vehicles: {red: {at: B1}}
    breaks: board_deployment
