# How actions, rolls and the state of play are told to players. It changes no result.
words:
  vehicle:
    state:
      in terrain of {it.battle_terrain}: false
      "{battle_range_to_nearest(it)} hexes from the enemy": false
  move_to:
    order: move to {to}
    told: "{v} moves from {v.at} toward {to}"
    outcome: {"{v} gets no further than {v.at}": v.at != to}
  walk:
    order: walk to {to}
    told: >-
      {o}{"'s unit" if count(members(o)) > 1 else ''} walks to {to}
  rout_on_foot:
    quiet: yes
    told: >-
      {o}{"'s unit" if count(members(o)) > 1 else ''} routs
    outcome: {"it gets to {o.at}": o.alive}
  try_to_rally:
    roll: to rally
    needs: "{morale_of(o) - rally_drm + cover_at(place_of(o))} or less"
    outcome:
      rallied: rolled + rally_drm - cover_at(place_of(o)) <= morale_of(o)
      still broken: rolled + rally_drm - cover_at(place_of(o)) > morale_of(o)
  hex_board_snipers: {roll: for a sniper, quiet: yes}
  pivot: {outcome: "it now faces {v.heading}"}
