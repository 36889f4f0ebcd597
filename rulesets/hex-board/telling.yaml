# How actions, rolls and the state of play are told to players. It changes no result.
words:
  vehicle:
    state:
      in terrain of {it.battle_terrain}: false
      "{battle_range_to_nearest(it)} hexes from the enemy": false
  move:
    label: drive about within the hex
    order: {drive about within the hex: not recalled(v), withdraw: recalled(v)}
    told:
      "{v} withdraws from {v.at} toward its own edge, under Recall": recalled(v)
      "{v} drives about within {v.at}": not recalled(v)
    outcome: {"{v} ends its move in {v.at}": recalled(v) and in_play(v)}
  move_to:
    label: move to a hex
    order: move to {to}
    told: "{v} moves from {v.at} toward {to}"
    outcome:
      "{v} is stopped in {v.at}, short of {to}": v.at != to and not knocked_out(v)
      the wreck lies in {v.at}: v.at != to and knocked_out(v)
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
  hex_board_snipers:
    quiet: yes
    roll: for a sniper
    whose: "[v for v in every vehicle if owner_as_the_battle_began(v) != game.phasing]"
    outcome: {one has an exposed crew in his sights: rolled <= game.sniper_number}
  pivot: {outcome: "it now faces {v.heading}"}
