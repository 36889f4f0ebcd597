# How actions, rolls and the state of play are told to players. It changes no result.
words:
  battle_range_accuracy: accuracy by range
  vehicle:
    state:
      "{battle_range_to_nearest(it)} cm from the enemy": in_the_battle(it) and count(battle_foes_left(it)) > 0
      # It may still drive, and fire its other weapons.
      out of the battle: false
      nobody to load {main_weapon(it)}: >-
        not in_the_battle(it) and not knocked_out(it) and main_weapon(it) != none
        and main_weapon(it).type == cannon and not loadable(main_weapon(it)) and any(o.alive for o in it.occupants)
      counted as beaten: not in_the_battle(it) and not knocked_out(it)
  hit:
    outcome:
      ? >-
        {v} {"has lost the use of" if gun_damaged(main_weapon(v)) or main_weapon(v).destroyed
        else "has nobody left to load" if manned(main_weapon(v)) else "has nobody left to fire"} {main_weapon(v)},
        so it counts as beaten
      : not knocked_out(v) and not in_the_battle(v)
      though it can still drive: not knocked_out(v) and not in_the_battle(v) and can_move(v)
      ? >-
        {"and" if can_move(v) else "though it can still"} fire
        {[w for w in v.weapons - [main_weapon(v)]
        if w.type == machinegun and manned(w) and w.ammo > 0 and not w.destroyed]}
      : >-
        not knocked_out(v) and not in_the_battle(v) and any(
        w.type == machinegun and manned(w) and w.ammo > 0 and not w.destroyed for w in v.weapons - [main_weapon(v)])
  close_the_range:
    order: {"close on {enemy}": true, "for {moves} moves": moves > 1}
    told: "{o.home} closes on {enemy}"
    outcome: {"the range is now {battle_range(o.home, enemy)} cm": can_move(o.home)}
  open_the_range:
    order: back away from {enemy}
    told: "{o.home} backs away from {enemy}"
    outcome: {"the range is now {battle_range(o.home, enemy)} cm": can_move(o.home)}
  work_round_the_flank:
    order: work round {enemy}'s flank
    told: "{o.home} works round {enemy}'s flank"
    outcome: {"{o.home} is stopped on the way": not can_move(o.home)}
  pull_into_cover:
    order: pull into cover, facing {enemy}
    told: "{o.home} pulls into {game.battle_cover_at_hand}, facing {enemy}"
    outcome: {"{o.home} is stopped on the way": not can_move(o.home)}
  drive_slow:
    order: {"turn on the spot to face {aim_at}": aim_at != none, drive slowly: aim_at == none}
    told:
      "{o.home} turns to face {aim_at}": aim_at != none
      "{o.home} drives slowly": aim_at == none
  drive:
    outcome: {"the range is now {battle_range_to_nearest(o.home)} cm": can_move(o.home)}
  finish_battle_activation:
    told:
      "{v}'s crew bails out":
        knocked_out(v) and not battle_is_decided() and any(can get_out(o) or can dismount(o) for o in v.occupants)
