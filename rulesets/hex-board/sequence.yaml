rules:
  hex_board_first_player:
    text: If the game names no owners, the attackers are the first player.
    script: |
      instead of leading_vehicle_of_the_battle() when any(v.attacking for v in every vehicle):
        return first(v for v in every vehicle if v.attacking)

  hex_board_acting_order:
    text: >
      Within a side, vehicles with a gun act before the others, and those nearest the enemy first. Equals go in the
      order of their hexes. Units on foot follow, and they alone act in the Close Combat Phase.
    ruling: That keeps the order in which a game lists its vehicles from swaying the battle.
    script: |
      value place_in_line(v: vehicle) = (
        ((0 if has_a_gun_for_battle(v) else 1000) + places_to_nearest_foe(v, v.at)) * 1000000
        + v.at.column * 1000 + v.at.row)
      value in_acting_order(team: list of vehicle) -> list of vehicle:
        if count(team) <= 1: return team
        let ranks = [place_in_line(v) for v in team]
        let in_order: set of int = ranks
        return [team[n] for rank in in_order for n in 1..count(team) if ranks[n] == rank]
      instead of battle_vehicles_acting():
        if game.phase == close_combat: return []
        return in_acting_order([v for v in usual() if in_play(v) and not captured(v)])
      instead of battle_units_acting(): return [o for o in units_on_foot() if acts_in_battle(o.owner)]

examples:
  the leading tank acts first, however the vehicles are listed:
    board: {grid: hex, size: 5 x 1}
    vehicles:
      blue: {like: m4, at: E1}
      truck: {like: opel_blitz, at: C1, attacking: true}
      last: {like: m4, at: A1, attacking: true}
      lead: {like: m4, at: B1, attacking: true}
    players: {reds: {controls: [truck, last, lead]}}
    steps: expect lead.owner == first_player and battle_vehicles_acting() == [lead, last, truck]
