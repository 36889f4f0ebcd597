# How actions, rolls and the state of play are told to players. It changes no result.
words:
  vehicle:
    state:
      "{battle_range_to_nearest(it)} cm from the enemy": false
      out of the battle: false
      nobody to load {main_weapon(it)}: >-
        not in_the_battle(it) and not knocked_out(it) and main_weapon(it) != none and not it.left_the_board
        and main_weapon(it).type == cannon and not loadable(main_weapon(it)) and any(o.alive for o in it.occupants)
      counted as beaten: not in_the_battle(it) and not knocked_out(it) and not it.left_the_board
  drive_slow:
    order:
      drive slowly to {to}: to != none
      turn to face {aim_at}: aim_at != none
      drive slowly on the spot: to == none and aim_at == none
    told:
      "{o.home} heads for {to}": to != none
      "{o.home} turns to face {aim_at}": aim_at != none
      "{o.home} shifts about on the spot": to == none and aim_at == none
    outcome: {"{o.home} is stopped in {o.home.at}, short of {to}": to != none and o.home.at != to}
  drive:
    order: {"drive down the road to {to}": true, "facing {aim_at}": aim_at != none}
    told: "{o.home} heads down the road for {to}"
    outcome: {"{o.home} is stopped in {o.home.at}, short of {to}": o.home.at != to}
  walk: {order: "walk to {to}", told: "{o} walks to {to}"}
  throw: {order: "throw an object into {to}", told: "{o} throws an object {cm} cm, into {to}"}
