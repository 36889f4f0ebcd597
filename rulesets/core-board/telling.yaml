# How actions, rolls and the state of play are told to players. It changes no result.
words:
  fight_battle:
    told:
      the attackers have to beat the defenders: game.objective == destroy_the_enemy
      the attackers have to take the area of {game.objective_area}: game.objective == hold_the_area
      the attackers have to get {game.vehicles_to_leave} of their vehicles off the board by {game.objective_area}:
        game.objective == leave_by_the_edge
      and have {game.battle_turns_left} turn{"s" if game.battle_turns_left != 1 else ""} to do it: true
    outcome:
      the attackers win: attackers_win()
      the defenders win: not attackers_win()
      since no defending vehicle can fight on: attackers_win() and side_is_spent(false) and not enough_are_through()
      since they hold the area, outnumbering the defenders there by {number_holding(true)} to {number_holding(false)}:
        attackers_win() and not side_is_spent(false) and game.objective == hold_the_area
      since enough of them have got through: game.objective == leave_by_the_edge and enough_are_through()
      since no attacking vehicle can fight on:
        not attackers_win() and side_is_spent(true) and game.objective != leave_by_the_edge
      since too few attackers are left to get {game.vehicles_to_leave} through:
        not attackers_win() and battle_is_decided() and game.objective == leave_by_the_edge
      since time has run out: not attackers_win() and not battle_is_decided()
      and the area is not taken:
        not attackers_win() and not battle_is_decided() and game.objective == hold_the_area
  # These suit a list of any length, and a whole side, which is told by its name.
  attackers_win:
    outcome:
      the area is held by {vehicles_holding(true)}:
        game.objective == hold_the_area and not side_is_spent(false) and count(vehicles_holding(true)) > 0
      "{'with' if count(vehicles_holding(true)) > 0 else 'the area is held by'} {infantry_holding(true)} on foot":
        game.objective == hold_the_area and not side_is_spent(false) and count(infantry_holding(true)) > 0
      who outnumber the defenders there by {number_holding(true)} to {number_holding(false)}:
        game.objective == hold_the_area and not side_is_spent(false) and number_holding(false) > 0
      "{[v for v in every vehicle if v.broke_through]} got through":
        game.objective == leave_by_the_edge and enough_are_through()
      no defending vehicle can fight on: side_is_spent(false) and not enough_are_through()
      which leaves the field to {[v for v in every vehicle if v.attacking and in_the_battle(v)]}:
        side_is_spent(false) and not enough_are_through() and attackers_left() > 0
  defenders_win:
    outcome:
      no attacking vehicle can fight on: side_is_spent(true) and game.objective != leave_by_the_edge
      which leaves the field to {[v for v in every vehicle if in_the_battle(v)]}:
        side_is_spent(true) and game.objective != leave_by_the_edge and defenders_left() > 0
      too few attackers are left to get {game.vehicles_to_leave} through:
        game.objective == leave_by_the_edge and battle_is_decided()
      time has run out: not battle_is_decided()
      and only {[v for v in every vehicle if v.broke_through]} got away:
        game.objective == leave_by_the_edge and any(v.broke_through for v in every vehicle)
      and none got away: game.objective == leave_by_the_edge and not any(v.broke_through for v in every vehicle)
      with {[v for v in every vehicle if not v.attacking and in_the_battle(v)]} still in the battle:
        not battle_is_decided() and game.objective == destroy_the_enemy
      with nobody holding the area:
        not battle_is_decided() and game.objective == hold_the_area and number_holding(false) == 0
      with the area held by {vehicles_holding(false)}:
        not battle_is_decided() and game.objective == hold_the_area and count(vehicles_holding(false)) > 0
      with {infantry_holding(false)} holding it on foot:
        not battle_is_decided() and game.objective == hold_the_area and count(infantry_holding(false)) > 0
      in spite of {number_holding(true)} of the attackers:
        not battle_is_decided() and game.objective == hold_the_area and number_holding(true) > 0
  vehicle:
    state:
      out of the battle: not in_the_battle(it) and not knocked_out(it) and not it.left_the_board
      off the board: it.left_the_board
