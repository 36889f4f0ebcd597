kinds:
  vehicle:
    left_the_board: bool = false       # its `at` is then the place that it left from

rules:
  board_steps:
    text: A vehicle pays for each step as the ground asks. It cannot enter or pass through another vehicle's place.
    script: |
      value can_stand_in(v: vehicle, p: place) = passable(p)
      value can_step(v: vehicle, a: place, b: place) = ground_allows(a, b) and can_stand_in(v, b)
        and vehicle_at(b) in [none, v]
      value step_points(v: vehicle, a: place, b: place) -> number = ground_points(a, b)
      value step_cost(v: vehicle, a: place, b: place) -> number? = step_points(v, a, b) if can_step(v, a, b) else none
      value places_in_reach(v: vehicle, points: number) = reach(v.at, points, step_cost(v)) - [v.at]

  board_driving:
    text: >
      A vehicle drives by the cheapest route, a place at a time, and faces the way that it goes. One that is stopped
      on the way gets no further.
    script: |
      value drives_on(v: vehicle) = can_move(v) and not v.left_the_board
      event drive_to(v: vehicle, goal: place): drive_by_way_of(v, route(v.at, goal, step_cost(v)))
      event drive_by_way_of(v: vehicle, way: list of place):
        for p in way:
          if drives_on(v): about_to_enter(v, p)
          if not drives_on(v): break
          enter_place(v, p)
      event about_to_enter(v: vehicle, p: place): pass     # hook this to stop a vehicle where it stands
      event enter_place(v: vehicle, p: place):
        turn_toward(v, p)
        v.at = p

  board_leaving:
    text: A vehicle that leaves the board is out of the battle.
    script: |
      value on_board_edge(p: place) = any(ahead(p, d) == none for d in every Direction)
      event leave_the_board(v: vehicle):
        v.left_the_board = true
        say "{v} leaves the board from {v.at}"
      instead of in_the_battle(v) when v.left_the_board: return false

examples:
  points go further in the open:
    board: {grid: square, rows: ". woods . . . ."}
    vehicles: {red: {at: C1}}
    steps: expect places_in_reach(red, 2) == [B1, D1, E1]
  a vehicle blocks the way until it leaves:
    board: {grid: square, size: 3 x 1}
    vehicles: {red: {at: A1, attacking: true}, blue: {at: B1}}
    steps: |
      expect count(places_in_reach(red, 9)) == 0
      leave_the_board(blue)
      expect places_in_reach(red, 9) == [B1, C1] and not in_the_battle(blue)
  a vehicle goes round water, and ends up facing the way that it went:
    board:
      grid: square
      rows: |
        . water .
        . .     .
    vehicles: {red: {at: A1}}
    steps: |
      drive_to(red, C1)
      expect red.at == C1 and red.heading == north_east
