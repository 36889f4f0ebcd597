# No rule of play reads these. They are what `stock` goes by, and a tactic of your own may use them.
rules:
  battle_chances:
    text: >
      A tactic judges a gun's shot by its chance to hit and then to kill or immobilize, and a shot on the fire table
      by its chance of a morale check or worse.
    script: |
      value battle_rolls_in_36(needed: int) = [0, 1, 3, 6, 10, 15, 21, 26, 30, 33, 35, 36][max(1, min(needed, 12))]
      value battle_rolls_that_kill(target: vehicle, shot: Shot, facing: Facing) = battle_rolls_in_36(
        to_kill_number(target, shot, against_armor) - to_kill_drm(target)
        + (battle_thin_armor(facing) if target.armored and shot != bullets else 0))
      value battle_chance_of_a_kill(w: weapon, target: vehicle) = (
        battle_rolls_in_36(battle_to_hit(w.vehicle, target) - to_hit_drm(w)) * battle_rolls_that_kill(
          target, bullets if w.type == machine_gun else armor_piercing, battle_facing(w.vehicle, target)) / 1296)
      value battle_chance_on_the_fire_table(firepower: number, drm: int) = (
        0 if firepower < 1 else battle_rolls_in_36(kill_number(firepower) + 1 - drm) / 36)
      value battle_chance_against_those_aboard(
          firepower: number, drm: int, target: vehicle, facing: Facing, range: int, levels_above: int) -> number:
        if buttoned_up(target) and angle_of_fire(target, facing, range, levels_above) == against_armor: return 0
        let cover = cover_drm(ce_drm(target, facing, range, levels_above), battle_terrain_around_vehicle(target))
        return battle_chance_on_the_fire_table(firepower, drm + cover)

  battle_choice_of_target:
    text: To a tactic, a target with a gun that it can fire is worth three of any other.
    script: |
      value has_a_gun_for_battle(v: vehicle) = any(w.type in [cannon, autocannon] and working(w) for w in v.weapons)
      value battle_worth_of_target(v: vehicle) = 3 if has_a_gun_for_battle(v) and under_control(v) else 1
      value battle_worth_of_shot(w: weapon, target: vehicle) = (
        battle_chance_of_a_kill(w, target) * battle_worth_of_target(target))

  battle_standing_to_fire:
    text: >
      A tactic takes Prep Fire, and so gives up its move, if its main armament hits on a 7. A 6 is enough unless
      there is cover to drive into first. It also fires if it can come no nearer.
    script: |
      value battle_roll_that_hits(v: vehicle) = max([0] + [
        battle_to_hit(v, foe) - to_hit_drm(w)
        for w in v.weapons if w.armament == primary for foe in battle_foes_left(v)])
      value battle_cover_is_worth_a_move(v: vehicle) = (
        v.battle_terrain < game.battle_terrain_at_hand and game.battle_turns_left > 0)
      value fires_before_moving_in_battle(v: vehicle) = v.fired or stuck(v)
        or battle_range_to_nearest(v) <= battle_closest_hexes
        or battle_roll_that_hits(v) >= (7 if battle_cover_is_worth_a_move(v) else 6)
      value ready_to_fire_in_battle(v: vehicle) = game.phase != prep_fire or fires_before_moving_in_battle(v)

tactics:
  # Stand and fire while the shot is a fair one. Otherwise face a flanker, take cover or close the range, and fire
  # after. A machine gun tries armor only when every enemy is shut in, and the hatches are set to free the guns.
  stock:
    - exit_board when recalled(v)
    - >
      fire_ordnance when w.armament != auxiliary and ready_to_fire_in_battle(w.vehicle) and in_the_battle(target)
      and (w.type != machine_gun or all(buttoned_up(foe) for foe in battle_foes_left(w.vehicle)))
      preferring battle_worth_of_shot(w, target)
    - >
      fire_at_people when ready_to_fire_in_battle(w.vehicle) and in_the_battle(target) and not buttoned_up(target)
      preferring battle_chance_against_those_aboard(firepower_of(w), fire_drm(w), target, facing, range, levels_above)
    - >
      fire_small_arms when in_the_battle(target) and not buttoned_up(target)
      preferring battle_chance_against_those_aboard(own_firepower(o), 0, target, facing, range, levels_above)
    - >
      expose_crew when not v.one_man_turret
      and any(shut_in(w) for w in v.weapons if v.open_topped or w.armament == primary)
    - button_up when not v.open_topped and any(turret_empty(w) for w in v.weapons)
    - >
      pivot when any(armed(foe) for foe in battle_flankers(v))
      and not any(armed(foe) for foe in battle_foes_left(v) - battle_flankers(v))
    - >
      pull_into_cover when (not armed(v) or battle_roll_that_hits(v) >= 6) and in_the_battle(enemy)
      preferring battle_worth_of_target(enemy)
    - close_the_range when armed(v) and in_the_battle(enemy) preferring battle_worth_of_target(enemy)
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
    vehicles:
      red: {like: m4, battle_terrain: 1}
      blue: {like: m4}
      navy: {like: m4, battle_flanking: red, battle_flank: side}
    players: {reds: {controls: [red], plays: stock}, blues: {controls: [blue, navy], may: []}}
    steps: |
      take_turn(red)
      expect battle_facing(blue, red) == front
      destroy(blue, burning_wreck); take_turn(red)
      expect battle_facing(navy, red) == front
  the stock tactic fires at the gun that it is likeliest to kill, wherever that is listed:
    state: {phase: prep_fire, battle_opening_range: 2}
    vehicles:
      red: {like: m4}
      truck: {like: opel_blitz}
      thick: {like: pzkpfw_ivh, to_kill: 4}
      thin: {like: pzkpfw_ivh, to_kill: 8}
    players: {reds: {controls: [red], plays: stock}, blues: {controls: [truck, thick, thin], may: []}}
    steps: |
      expect battle_chance_of_a_kill(red.gun, thin) == 30/36 * 26/36
      act(red)
      expect thin.targeted and not thick.targeted and not truck.targeted
  at long range the stock tactic takes cover, and then fires from it:
    state: {phase: prep_fire}
    vehicles: {red: {like: m4}, blue: {like: pzkpfw_ivh}}
    players: {reds: {controls: [red], plays: stock}, blues: {controls: [blue], may: []}}
    steps: |
      take_turn(red); end_phase(); take_turn(red)
      expect red.battle_terrain == 1 and not red.fired and fires_before_moving_in_battle(red)
