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
      since no defending vehicle is left in the battle: attackers_win() and defenders_left() == 0 and not enough_are_through()
      since they hold the area: attackers_win() and defenders_left() > 0 and game.objective == hold_the_area
      since enough of them have got through: game.objective == leave_by_the_edge and enough_are_through()
      since no attacking vehicle is left in the battle:
        not attackers_win() and attackers_left() == 0 and game.objective != leave_by_the_edge
      since too few attackers can get through:
        not attackers_win() and battle_is_decided() and game.objective == leave_by_the_edge
      since time has run out: not attackers_win() and not battle_is_decided()
      and the area is not taken:
        not attackers_win() and not battle_is_decided() and game.objective == hold_the_area
  vehicle:
    state:
      out of the battle: not in_the_battle(it) and not knocked_out(it) and not it.left_the_board
      off the board: it.left_the_board
