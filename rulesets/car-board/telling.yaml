# How actions, rolls and the state of play are told to players. It changes no result.
words:
  vehicle:
    state:
      range {battle_range_to_nearest(it)}: false
      "{[w for w in it.weapons if w.shot_away]} shot away": any(w.shot_away for w in it.weapons)
  change_lane: {order: "change lane into {to}", told: "{v} changes lane into {to}"}
  steer:
    order: steer {to}
    told:
      "{o.vehicle} steers {to}": o.vehicle.speed > 0
      "{o.vehicle} shunts round to face {to}": o.vehicle.speed == 0
