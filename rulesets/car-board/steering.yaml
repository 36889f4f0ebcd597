kinds:
  vehicle:
    new_lane: place?                   # only while it is changing lanes

rules:
  board_lanes:
    text: >
      On a road, a car that is under control may make its move into the next lane: one place ahead and to the left or
      right, keeping its heading. That uses nobody's action.
    ruling: Each row of road is a lane.
    script: |
      value headings_beside(d: Direction) = [rotate(d, -1), rotate(d, 1)]
      value lanes_beside(p: place, d: Direction) -> list of place:
        let lanes: list of place = []
        for each in headings_beside(d):
          let next = ahead(p, each)
          if next != none and along_road(p, next): lanes += [next]
        return lanes
      action change_lane(v: vehicle, to: place in lanes_beside(v.at, v.heading)):
        v.new_lane = to
        move(v)
        v.new_lane = none
      forbid change_lane(v) when not can move(v) because "{v} has no move to make now"
      forbid change_lane(v) when out_of_control(v) because "{v} is out of control"
      forbid change_lane(v, to) when not can_step(v, v.at, to) because "the way into {to} is blocked"
      instead of turn_toward(v, p) when p == v.new_lane: pass

  board_steering:
    text: >
      Use an action to drive, with no change of speed, and turn to the next heading on either side. Above
      {battle_swerve_safe_speed} mph that takes a hazard roll, and the car does not turn if it fails.
    ruling: >
      A car turns before or after its move, in a phase when it has one. One that has stopped may shunt round in the
      first phase.
    script: |
      action steer(o: occupant, to: Direction in headings_beside(o.vehicle.heading)):
        drive(o)
        force_hazard_roll(o, battle_swerve_safe_speed)
        if not out_of_control(o.vehicle): o.vehicle.heading = to
        else: say "the turn fails"
      forbid steer(o) when not can drive(o) because "{o} cannot drive now"
      forbid steer(o) as turns_on_the_move when game.phase > max(speed_factor(o.vehicle), 1)
        because "{o.vehicle} does not move in phase {game.phase}"

examples:
  a car changes lanes to pass, and its driver can still fire:
    board:
      grid: square
      rows: |
        .    .    .
        road road road
        road road road
    vehicles:
      red:
        {at: A2, heading: east, speed: 40, attacking: true,
         occupants: {ann: {role: driver}}, weapons: {gun: {mount: side_mount}}}
      blue: {at: B2, heading: east, speed: 20, control_lost: true, occupants: {bob: {role: driver}}}
    steps: |
      expect refused change_lane(red, B1)
      expect refused change_lane(blue, C3) by board_lanes
      change_lane(red, B3)
      expect red.at == B3 and red.heading == east and can fire(ann, gun)
      expect refused change_lane(red, C2) by board_lanes
  a lane that is taken cannot be entered, on hexes as on squares:
    board: {grid: hex, key: {r: road}, rows: [r r r, r r r]}
    vehicles:
      red: {at: B2, speed: 20, attacking: true, occupants: {ann: {role: driver}}}
      blue: {at: A2}
    steps: |
      expect refused change_lane(red, A2) by board_lanes
      change_lane(red, C2)
      expect red.at == C2 and red.heading == north
  a turn takes the driver's action, and sets the course of the move:
    board: {grid: square, size: 3 x 3}
    vehicles: {red: {at: A2, heading: east, speed: 20, occupants: {ann: {role: driver}}}}
    dice: []
    steps: |
      expect refused steer(ann, north)
      steer(ann, north_east); move(red)
      expect red.at == B1
      expect refused steer(ann, east) by board_steering
      end_phase()
      expect refused steer(ann, east) by turns_on_the_move
  a fast turn may fail:
    board: {grid: hex, size: 3 x 3}
    vehicles: {red: {at: B2, speed: 80, occupants: {ann: {role: driver}}}}
    steps: steer(ann, north_east)
    odds: {red.heading == north_east: 2/3, red.control_lost: 1/3}
