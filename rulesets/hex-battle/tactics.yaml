tactics:
  # Stand and fire while the shot is a fair one. Otherwise face a flanker, or close the range, and fire after.
  # A machine gun tries armor only when every enemy is shut in, and the hatches are set so that the guns can fire.
  stock:
    - exit_board when recalled(v)
    - >
      fire_ordnance when w.armament != auxiliary and in_the_battle(target)
      and (w.type != machine_gun or all(buttoned_up(foe) for foe in battle_foes_left(w.vehicle)))
      and (game.phase != prep_fire or stuck(w.vehicle) or battle_room(w.vehicle) <= 0
      or to_hit - to_hit_drm(w) >= 6)
    - >
      fire_at_people when in_the_battle(target) and not buttoned_up(target)
      and (game.phase != prep_fire or w.vehicle.fired or w.armament == primary
      or stuck(w.vehicle) or battle_room(w.vehicle) <= 0)
    - fire_small_arms when in_the_battle(target) and not buttoned_up(target)
    - >
      expose_crew when not v.one_man_turret
      and any(shut_in(w) for w in v.weapons if v.open_topped or w.armament == primary)
    - button_up when not v.open_topped and any(turret_empty(w) for w in v.weapons)
    - >
      pivot when any(armed(foe) for foe in battle_flankers(v))
      and not any(armed(foe) for foe in battle_foes_left(v) - battle_flankers(v))
    - close_the_range when armed(v) and in_the_battle(enemy)
    - stop

examples:
  the stock tactic closes on a tank that it can hardly hit, stops, and fires:
    state: {battle_first_player: first_player, battle_turns_left: 1}
    vehicles: {red: {like: m4}, blue: {like: pzkpfw_ivh, battle_terrain: 2}}
    players:
      reds: {controls: [red], plays: stock}
      blues: {controls: [blue], may: []}
    dice: [6, 6, 6, 6]
    steps: |
      fight_battle()
      expect battle_range(red, blue) == 6 and not red.in_motion
  a machine gun is turned on a truck before a tank, and on the fire table:
    state: {phase: prep_fire, battle_opening_range: 2}
    vehicles: {red: {like: pzkpfw_ib}, tank: {like: m4}, truck: {like: opel_blitz}}
    players: {reds: {controls: [red], plays: stock}, blues: {controls: [tank, truck], may: []}}
    steps: act(red)
    odds: {knocked_out(truck): 1/6, stunned(tank): 0}
  with no better target, a machine gun tries the armor:
    state: {phase: prep_fire, battle_opening_range: 2}
    vehicles: {red: {like: spw_251_1}, tank: {like: m4}}
    players: {reds: {controls: [red], plays: stock}}
    steps: act(red)
    odds: {stunned(tank): 11/432}
  the stock tactic changes its hatches only to free a gun:
    state: {phase: movement}
    vehicles:
      track: {like: spw_251_1, starts_buttoned_up: true}
      char: {like: b1_bis, occupants: {commander: {exposed: true}}}
      shut: {like: m4}
      open: {like: m4, occupants: {commander: {exposed: true}}}
    players: {reds: {controls: [track, char, shut, open], plays: stock}}
    steps: |
      for v in every vehicle: take_turn(v)
      expect all(can_fire(v) for v in every vehicle) and buttoned_up(shut) and crew_exposed(open)
  the stock tactic does not turn from one gun to face another:
    state: {phase: movement, battle_opening_range: 1}
    vehicles: {red: {like: m4}, blue: {like: m4}, navy: {like: m4, battle_flanking: red, battle_flank: side}}
    players: {reds: {controls: [red], plays: stock}, blues: {controls: [blue, navy], may: []}}
    steps: |
      take_turn(red)
      expect battle_facing(blue, red) == front
      destroy(blue, burning_wreck); take_turn(red)
      expect battle_facing(navy, red) == front
