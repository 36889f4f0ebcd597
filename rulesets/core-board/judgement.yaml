# No rule of play reads these. They are for tactics, as in `preferring progress_at(v, to) - exposure_at(v, to)`.
constants:
  usual_points_a_turn: 4
  turns_in_hand: 1

assumed:
  usual_points_a_turn: No source gives movement points.
  turns_in_hand: No source says when to make for an objective.

rules:
  board_progress:
    text: >
      A tactic measures the way to the objective in points, by the cheapest route to the nearest place of its area.
      With no area, it measures the way to the enemy that costs least to reach.
    ruling: That route ignores vehicles. Where there is none, the way counts as longer than any other.
    script: |
      value ground_cost(a: place, b: place) -> number? = ground_points(a, b) if ground_allows(a, b) else none
      value points_to_area(p: place) -> number:
        let goals = [goal for goal in game.objective_area if passable(goal)]
        let nearest = min(distance(p, goal) for goal in goals)
        return points_between(p, first(goal for goal in goals if distance(p, goal) == nearest))
      value points_between(a: place, b: place) -> number:
        let points = route_cost(a, b, ground_cost())
        return 1000 + distance(a, b) if points == none else points
      value way_to_go(v: vehicle, p: place) -> number:
        if game.objective != destroy_the_enemy: return points_to_area(p)
        let ways = [points_between(p, enemy.at) for enemy in battle_foes_left(v)]
        return min(ways) if count(ways) > 0 else 0
      value progress_at(v: vehicle, p: place) = way_to_go(v, v.at) - way_to_go(v, p)

  board_exposure:
    text: >
      A tactic judges a place by the enemies that are fit to fire and can see it. Light cover halves their
      number, and heavy cover leaves a third.
    script: |
      value enemy_guns(v: vehicle) = [enemy for enemy in battle_foes_left(v) if can_fire(enemy)]
      value exposure_at(v: vehicle, p: place) = (
        count(enemy for enemy in enemy_guns(v) if in_sight(enemy.at, p)) / (1 + cover_at(p)))

  board_timing:
    text: A tactic moves in when waiting a turn would leave fewer than {turns_in_hand} to spare on the way.
    script: |
      value points_a_turn(v: vehicle) -> number = usual_points_a_turn
      value time_to_move_in(v: vehicle) = (
        way_to_go(v, v.at) > points_a_turn(v) * max(game.battle_turns_left - turns_in_hand, 0))

examples:
  progress may lead away from the objective, to get round a river:
    board:
      grid: square
      rows: |
        . water . water .
        . water . water .
        . .     . water .
    state: {objective: hold_the_area, objective_area: [C1]}
    vehicles: {red: {at: A1, attacking: true}}
    steps: |
      expect way_to_go(red, A1) == 4 and progress_at(red, B3) == 2 and way_to_go(red, C1) == 0
      expect progress_at(red, E1) < 0
  with no area, progress is toward the enemy:
    board: {grid: square, size: 5 x 1}
    vehicles: {red: {at: B1, attacking: true}, blue: {at: E1}}
    steps: expect progress_at(red, D1) == 2 and progress_at(red, A1) == -1
  the way to an enemy leads round a river too:
    board: {grid: square, rows: [". water .", ". water .", ". . ."]}
    vehicles: {red: {at: A1, attacking: true}, blue: {at: C1}}
    steps: expect progress_at(red, A2) == 1 and progress_at(red, B3) == 2
  cover lessens exposure, and dead ground has none:
    board: {grid: square, rows: ". woods . ."}
    vehicles: {red: {at: A1, attacking: true}, blue: {at: D1, weapons: {main: {}}}}
    steps: |
      expect [exposure_at(red, p) for p in [A1, B1, C1]] == [0, 1/2, 1]
      expect exposure_at(blue, B1) == 0
  it is time to move in when the turns run short:
    board: {grid: square, size: 7 x 1}
    state: {objective: hold_the_area, objective_area: [G1], battle_turns_left: 3}
    vehicles: {red: {at: A1, attacking: true}}
    steps: |
      expect not time_to_move_in(red)
      game.battle_turns_left = 2
      expect time_to_move_in(red)
      drive_to(red, G1); game.battle_turns_left = 0
      expect not time_to_move_in(red)
