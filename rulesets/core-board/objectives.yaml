enums:
  Objective: [destroy_the_enemy, hold_the_area, leave_by_the_edge]

kinds:
  game:
    objective: Objective = destroy_the_enemy
    objective_area: list of place      # the area to hold, or the edge to leave by
    vehicles_to_leave: int = 1         # how many attackers have to get off that edge
    starts_at_the_exit: vehicle?       # found as the game is set up, and refused
  vehicle:
    attacking: bool = false
    broke_through: bool = false        # it has left by the edge that is the objective

change:
  rules:
    battle_victory:
      text: >
        The attackers win if they gain their objective, and otherwise the defenders do. The battle stops early once
        a side has no vehicle in it and no infantry holding the area, or the attackers have broken through or no
        longer can.
      script: |
        value battle_foes_left(v: vehicle) = [enemy for enemy in battle_enemies(v) if in_the_battle(enemy)]
        value attackers_win() -> bool:
          if game.objective == hold_the_area: return area_is_taken()
          if game.objective == leave_by_the_edge: return attackers_got_through()
          return defenders_are_beaten()
        value defenders_win() = not attackers_win()
        value battle_won_by(v: vehicle) = v.attacking == attackers_win()
        value battle_is_decided() = side_is_spent(true) or side_is_spent(false)
          or game.objective == leave_by_the_edge and breakthrough_is_decided()

rules:
  board_attackers:
    text: One side attacks, and the other defends.
    script: |
      value attackers_left() = count(v for v in every vehicle if v.attacking and in_the_battle(v))
      value defenders_left() = count(v for v in every vehicle if not v.attacking and in_the_battle(v))
      value side_is_spent(attacking: bool) = (attackers_left() if attacking else defenders_left()) == 0
        and count(infantry_holding(attacking)) == 0
      value has_opponents() = any(count(battle_enemies(v)) > 0 for v in every vehicle)
      always: any(v.attacking for v in every vehicle) or not has_opponents()
        because "nobody is attacking, so give `attacking: true` to the vehicles of one side"
      always: not all(v.attacking for v in every vehicle) or not has_opponents()
        because "everybody is attacking, so take `attacking: true` off the vehicles of the side that defends"
      always(v: vehicle): v.attacking or not any(friend.attacking for friend in battle_friends(v))
        because "{v} has friends that are attacking, so it needs `attacking: true` as well"

  board_objective_area:
    text: An objective to hold or to leave by names its area, and a vehicle can enter some of it.
    script: |
      always: game.objective == destroy_the_enemy or any(passable(p) for p in game.objective_area)
        because "{game.objective} needs an `objective_area` under `state`, with a place that a vehicle can enter"
      always: game.objective != destroy_the_enemy or count(game.objective_area) == 0
        because "the `objective_area` is not used, so set `objective` to hold_the_area or leave_by_the_edge"

  board_destroying:
    text: To destroy the enemy, the attackers put every defender out of the battle, and keep a vehicle in it.
    script: |
      value defenders_are_beaten() = side_is_spent(false) and not side_is_spent(true)

  board_holding:
    text: To hold an area, the attackers end the battle with more in it than the defenders have.
    ruling: Vehicles that are in the battle count, and infantry if the game says so. Destroying the enemy wins too.
    script: |
      value holds_the_area(v: vehicle) = v.at in game.objective_area and in_the_battle(v)
      value vehicles_holding(attacking: bool) = [
        v for v in every vehicle if v.attacking == attacking and holds_the_area(v)]
      value infantry_holding(attacking: bool) -> list of occupant = []
      value number_holding(attacking: bool) = count(vehicles_holding(attacking)) + count(infantry_holding(attacking))
      value area_is_taken() = defenders_are_beaten() or number_holding(true) > number_holding(false)

  board_breaking_through:
    text: To leave by an edge, enough attackers have to drive into it. Each leaves the board as it gets there.
    ruling: Once no defender is left, every attacker that is in the battle and can move counts as through.
    script: |
      after enter_place(v, p)
        when game.objective == leave_by_the_edge and v.attacking and p in game.objective_area and could_get_through(v):
        v.broke_through = true
        leave_the_board(v)
      value could_get_through(v: vehicle) = v.broke_through or v.attacking and in_the_battle(v) and can_move(v)
      value enough_are_through() = count(v for v in every vehicle if v.broke_through) >= game.vehicles_to_leave
      value enough_could_get_through() = (
        count(v for v in every vehicle if could_get_through(v)) >= game.vehicles_to_leave)
      value attackers_got_through() = enough_are_through() or defenders_left() == 0 and enough_could_get_through()
      value breakthrough_is_decided() = enough_are_through() or too_few_attackers_remain()
      # Counts those that cannot move just now, since that may pass.
      value too_few_attackers_remain() = (
        attackers_left() + count(v for v in every vehicle if v.broke_through) < game.vehicles_to_leave)

  board_exits:
    text: The way off lies on the edge of the board, and there are attackers enough to take it. None starts in it.
    script: |
      always: game.objective != leave_by_the_edge or all(on_board_edge(p) for p in game.objective_area)
        because "some of the `objective_area` is not on the edge of the board, so nobody could leave from there"
      always: game.objective != leave_by_the_edge
        or 1 <= game.vehicles_to_leave <= count(v for v in every vehicle if v.attacking)
        because "`vehicles_to_leave` has to be at least 1, and no more than the number of attackers"
      always: game.objective == leave_by_the_edge or game.vehicles_to_leave == 1
        because "`vehicles_to_leave` is not used, so take it out, or set `objective` to leave_by_the_edge"
      after set_up(): game.starts_at_the_exit = first(
        v for v in every vehicle if game.objective == leave_by_the_edge and v.attacking and v.at in game.objective_area)
      always: game.starts_at_the_exit == none
        because "{game.starts_at_the_exit} starts in the `objective_area` that it has to reach, so give it another `at`"

examples:
  defenders who last out have won:
    board: {grid: square, size: 3 x 1}
    vehicles: {red: {at: A1, attacking: true}, blue: {at: C1}}
    steps: |
      fight_battle()
      expect game.battle_turns_left == 0 and defenders_win() and battle_won_by(blue)
      leave_the_board(blue)
      expect attackers_win() and battle_won_by(red) and battle_is_decided()
  an area is taken by outnumbering those in it:
    board: {grid: square, size: 4 x 2, areas: {farm: C1..D2}}
    state: {objective: hold_the_area, objective_area: farm}
    vehicles: {red: {at: A1..A2, copies: 2, attacking: true}, blue: {at: D1}}
    players: {reds: {controls: [red]}}
    steps: |
      drive_to(red_1, C1)
      expect defenders_win()
      drive_to(red_2, C2)
      expect attackers_win() and not battle_is_decided()
  attackers leave as they reach the edge, until enough are through:
    board: {grid: square, size: 4 x 3}
    state: {objective: leave_by_the_edge, objective_area: [D1], vehicles_to_leave: 2}
    vehicles: {red: {at: A1..A3, copies: 3, attacking: true}, blue: {at: D3}}
    players: {reds: {controls: [red]}}
    steps: |
      drive_to(red_1, D1); drive_to(red_1, A1)
      expect red_1.left_the_board and red_1.at == D1 and defenders_win() and not battle_is_decided()
      drive_to(red_2, D1)
      expect attackers_win() and battle_is_decided()
  leaving anywhere else does not count:
    board: {grid: square, size: 4 x 3}
    state: {objective: leave_by_the_edge, objective_area: [D1], vehicles_to_leave: 2}
    vehicles: {red: {at: A1..A2, copies: 2, attacking: true}, blue: {at: D3}}
    players: {reds: {controls: [red]}}
    steps: |
      leave_the_board(red_1)
      expect defenders_win() and battle_is_decided()
  with no defender left, the way is open:
    board: {grid: square, size: 4 x 1}
    state: {objective: leave_by_the_edge, objective_area: [D1]}
    vehicles: {red: {at: A1, attacking: true}, blue: {at: C1}}
    steps: |
      leave_the_board(blue)
      expect attackers_win()
  somebody has to attack:
    board: {grid: square, size: 2 x 1}
    vehicles: {red: {at: A1}, blue: {at: B1}}
    breaks: board_attackers
  somebody has to defend:
    board: {grid: square, size: 2 x 1}
    vehicles: {red: {at: A1, attacking: true}, blue: {at: B1, attacking: true}}
    breaks: board_attackers
  a side attacks together:
    board: {grid: square, size: 3 x 1}
    vehicles: {red: {at: A1, attacking: true}, pink: {at: B1}, blue: {at: C1}}
    players: {reds: {controls: [red, pink]}}
    breaks: board_attackers
  an area to hold has to be named:
    board: {grid: square, size: 2 x 1}
    state: {objective: hold_the_area}
    breaks: board_objective_area
  an area needs an objective:
    board: {grid: square, size: 2 x 1}
    state: {objective_area: [A1]}
    breaks: board_objective_area
  nobody leaves from the middle of the board:
    board: {grid: square, size: 3 x 3}
    state: {objective: leave_by_the_edge, objective_area: [B2]}
    vehicles: {red: {at: A1, attacking: true}}
    breaks: board_exits
  nobody starts at the way off:
    board: {grid: square, size: 3 x 1}
    state: {objective: leave_by_the_edge, objective_area: [A1]}
    vehicles: {red: {at: A1, attacking: true}}
    breaks: board_exits
  no more can leave than there are:
    board: {grid: square, size: 3 x 1}
    state: {objective: leave_by_the_edge, objective_area: [C1], vehicles_to_leave: 2}
    vehicles: {red: {at: A1, attacking: true}}
    breaks: board_exits
  a number to leave needs its objective:
    board: {grid: square, size: 2 x 1}
    state: {vehicles_to_leave: 2}
    breaks: board_exits
