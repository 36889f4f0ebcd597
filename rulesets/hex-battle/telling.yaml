# How actions, rolls and the state of play are told to players. It changes no result.
words:
  battle_to_hit_table: To Hit number, by range
  battle_thin_armor: thinner armor, by the side that is struck
  vehicle:
    state:
      out of the battle: false
      in terrain of {it.battle_terrain}: it.battle_terrain != 0 and in_play(it)
      "{battle_range_to_nearest(it)} hexes from the enemy": in_the_battle(it) and count(battle_foes_left(it)) > 0
  skip_to: {told: {}}
  play_battle_phases:
    told: it is the player turn of {[v for v in every vehicle if owner_as_the_battle_began(v) == game.phasing]}
  move:
    told:
      "{v} withdraws toward its own edge, under Recall": recalled(v)
      "{v} moves": not recalled(v)
      by road: by_road
  close_the_range:
    order: close on {enemy}
    told: "{v} closes on {enemy}"
    outcome: the range is now {battle_range(v, enemy)} hexes
  open_the_range:
    order: back away from {enemy}
    told: "{v} backs away from {enemy}"
    outcome: the range is now {battle_range(v, enemy)} hexes
  work_round_the_flank: {order: "work round {enemy}'s flank", told: "{v} works round {enemy}'s flank"}
  pull_into_cover: {order: "pull into cover, facing {enemy}", told: "{v} pulls into cover, facing {enemy}"}
