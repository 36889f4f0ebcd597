# How actions, rolls and the state of play are told to players. It changes no result.
words:
  vehicle:
    state:
      "{battle_range_to_nearest(it)} cm from the enemy": false
  drive_slow:
    order:
      drive slowly to {to}: to != none
      turn to face {aim_at}: aim_at != none
      drive slowly on the spot: to == none and aim_at == none
    told:
      "{o.home} drives to {to}": to != none
      "{o.home} turns to face {aim_at}": aim_at != none
      "{o.home} shifts about on the spot": to == none and aim_at == none
    outcome: {"{o.home} gets no further than {o.home.at}": to != none and o.home.at != to}
  drive:
    order: {"drive down the road to {to}": true, "facing {aim_at}": aim_at != none}
    told: "{o.home} drives down the road to {to}"
    outcome: {"{o.home} gets no further than {o.home.at}": o.home.at != to}
  walk: {order: "walk to {to}", told: "{o} walks to {to}"}
  throw: {order: "throw an object into {to}", told: "{o} throws an object {cm} cm, into {to}"}
