change:
  rules:
    driving_slowly:
      cite: "Driver: Drive Slow"
      text: >
        Drive to a place, with a point to spend for each {board_scale} cm of the vehicle's normal speed. Or stay
        where you are, and turn to face an enemy.
      ruling: >
        Turning on the way is free. No step costs more than a whole Drive Slow, and that is always a point or
        more, so a slow vehicle can still move, and enter a building.
      script: |
        value points_for_speed(cm: int) -> number = max(cm / board_scale, 1) if cm > 0 else 0
        value slow_points(v: vehicle) = points_for_speed(v.speed_cm)
        action drive_slow(
            o: occupant, aim_at: vehicle? = none,
            to: place? in (places_in_reach(o.home, slow_points(o.home)) if aim_at == none else []) = none)
          costs 1 from o.actions:
          if to != none: drive_to(o.home, to)
        allow drive_slow(o, aim_at, to) when to != none despite battle_driving
        forbid drive_slow(o, aim_at) when aim_at != none and aim_at.left_the_board because "{aim_at} has left the board"
        forbid drive_slow(o, aim_at) when aim_at != none and degrees_off(o.home.at, o.home.heading, aim_at.at) == 0
          because "{o.home} already faces {aim_at}"
        instead of step_points(v, a, b): return min(usual(), max(slow_points(v), 1))

    driving:
      cite: "Driver: Drive"
      text: Drive along a road, with a point to spend for each {board_scale} cm of the vehicle's top speed.
      ruling: The vehicle starts on the road, and never leaves it.
      script: |
        value road_step_cost(v: vehicle, a: place, b: place) -> number?:
          return step_cost(v, a, b) if along_road(a, b) else none
        value places_down_the_road(v: vehicle) = (
          reach(v.at, points_for_speed(v.top_speed_cm), road_step_cost(v)) - [v.at])
        action drive(o: occupant, aim_at: vehicle? = none, to: place? in places_down_the_road(o.home) = none)
          costs top_speed_actions from o.actions:
          drive_by_way_of(o.home, route(o.home.at, to, road_step_cost(o.home)))
        allow drive(o, aim_at) when aim_at == none despite battle_driving
        forbid drive(o) as roads_only when o.home.at.terrain != road because "{o.home} is not on a road"
        forbid drive(o, aim_at) when aim_at != none because "Drive does not turn a vehicle on the spot"
        forbid drive(o, aim_at, to) when to == none because "{o} has to name a place to drive to"

rules:
  wrecks_in_buildings:
    text: A wreck leaves no room in a building for another vehicle.
    script: |
      instead of takes_up_room(v) when knocked_out(v) and v.at.terrain == building: return not v.left_the_board

  gone_from_the_board:
    text: A vehicle that has left the board takes no further part, and nor does anyone aboard.
    script: |
      value has_left(o: occupant) = not on_foot(o) and o.vehicle.left_the_board
      forbid any action(o: occupant) when has_left(o) because "{o} has left the board"
      instead of vehicle_acts_in_battle(v) when v.left_the_board: pass

examples:
  a wreck fills a building, but not a field:
    board: {grid: square, rows: ". . building"}
    vehicles: {red: {like: medium_tank, at: A1, attacking: true}, blue: {hull: 0, copies: 2, at: [B1, C1]}}
    players: {blues: {controls: [blue]}}
    steps: expect places_in_reach(red, 9) == [B1]
  Drive Slow goes as far as the normal speed, and less far in woods:
    board: {grid: square, rows: ". woods . . . ."}
    vehicles: {red: {like: medium_tank, at: C1}}
    steps: |
      expect [p for p in every place if can drive_slow(red.driver, to=p)] == [B1, D1, E1]
      drive_slow(red.driver, to=E1)
      expect red.at == E1 and red.heading == east and red.driver.actions == 2 and red.moved_in_battle_turn
      drive_slow(red.driver, to=F1)
  a building takes a whole move, however slow the vehicle:
    board: {grid: square, rows: ". building ."}
    vehicles: {red: {like: medium_tank, at: A1}}
    steps: expect [p for p in every place if can drive_slow(red.driver, to=p)] == [B1]
  a vehicle that is slower than a place still moves one, unless it has no speed at all:
    board: {grid: square, key: {r: road}, rows: "r r r r r"}
    vehicles:
      red: {like: medium_tank, at: A1, speed_cm: 3, top_speed_cm: 4, attacking: true}
      bunker: {like: medium_tank, at: E1, speed_cm: 0}
    steps: |
      expect places_in_reach(red, slow_points(red)) == [B1] and places_down_the_road(red) == [B1]
      expect refused drive_slow(bunker.driver, to=D1)
  a vehicle turns on the spot only to an enemy that it does not face:
    board: {grid: square, size: 3 x 1}
    vehicles: {red: {like: medium_tank, at: A1, attacking: true}, blue: {at: C1}}
    steps: |
      expect refused drive_slow(red.driver) by battle_driving
      expect refused drive_slow(red.driver, blue, B1)
      drive_slow(red.driver, blue)
      expect red.at == A1 and red.heading == east
      expect refused drive_slow(red.driver, blue) by driving_slowly
  Drive goes as far as the top speed:
    board: {grid: square, key: {r: road}, rows: "r r r r r r r r"}
    vehicles: {red: {like: medium_tank, at: A1}}
    steps: |
      expect refused drive(red.driver, to=H1)
      expect refused drive(red.driver) by driving
      drive(red.driver, to=G1)
      expect red.at == G1 and red.driver.actions == 1
  Drive keeps to the road, and cuts no corner:
    board:
      grid: square
      key: {r: road}
      rows: |
        r . r
        r . r
        . r .
    vehicles:
      red: {like: medium_tank, at: A1, attacking: true}
      blue: {like: medium_tank, at: C3}
    steps: |
      expect refused drive(blue.driver, to=C2) by roads_only
      expect refused drive(red.driver, to=B1)
      expect refused drive(red.driver, blue, C1) by driving
      drive(red.driver, to=C1)
      expect red.at == C1 and red.heading == north
  a vehicle that has left neither acts nor is shot at:
    board: {grid: square, size: 3 x 1}
    state: {objective: leave_by_the_edge, objective_area: [A1]}
    vehicles:
      red: {like: medium_tank, at: B1, attacking: true, occupants: {commander: {exposed: true}}}
      blue: {like: medium_tank, at: C1}
    steps: |
      drive_slow(red.driver, to=A1); activate_in_battle(red)
      expect attackers_win()
      expect refused fire_cannon(red.gunner, red.main, blue, facing=side) by gone_from_the_board
      expect refused fire_cannon(blue.gunner, blue.main, red, facing=rear) by line_of_fire
      expect refused fire_machinegun(blue.gunner, blue.mg, none, red.commander, rear) by line_of_fire
      expect refused drive_slow(blue.driver, red) by driving_slowly
