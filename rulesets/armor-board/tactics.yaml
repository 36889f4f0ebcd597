# No rule of play reads these values. Like those of armor-battle, they count chances in faces of a die.
constants:
  worth_a_move: 20                     # about what firing on the move costs a shot
  fair_shot_in_36: 8                   # the chance to hit and get through

assumed:
  fair_shot_in_36: No source says how to play.
  worth_a_move: No source says how to play.

rules:
  judging_places:
    text: >
      The stock tactic rates a place by twice the best shot that it has from there, less the shots that the enemy
      would have at its front. Cover adds to that. It leaves a place only for one that has a shot, and is better by
      {worth_a_move}. A defender never gives up cover to get a shot.
    script: |
      value hitting_faces(w: weapon, a: place, b: place, cover: Cover) = battle_faces_over(
        cover_number(cover) - w.accuracy - precision_accuracy
        - battle_range_accuracy(battle_band_of_cm(range_between(a, b))))
      value shot_from(v: vehicle, p: place, enemy: vehicle) = 0 if not in_sight(p, enemy.at) else (
        battle_frailty(enemy) * battle_piercing_faces(main_weapon(v), enemy, side_toward(enemy, p))
        * hitting_faces(main_weapon(v), p, enemy.at, terrain_cover_of_vehicle(enemy)))
      value best_shot_from(v: vehicle, p: place) -> int:
        let best = 0
        if can_fire(v):
          for enemy in battle_foes_left(v): best = max(best, shot_from(v, p, enemy))
        return best
      value danger_in(v: vehicle, p: place) = battle_frailty(v) * sum(
        battle_piercing_faces(main_weapon(enemy), v, front)
        * hitting_faces(main_weapon(enemy), enemy.at, p, cover_for(v, p))
        for enemy in enemy_guns(v) if in_sight(enemy.at, p))
      value worth_of(v: vehicle, p: place) = (
        2 * best_shot_from(v, p) - danger_in(v, p) + worth_a_move * cover_number(cover_for(v, p)))
      value cover_for(v: vehicle, p: place) = terrain_cover_of_vehicle(v) if p == v.at else cover_in(p)
      value better_place(v: vehicle, p: place) = (v.attacking or cover_for(v, p) >= cover_for(v, v.at))
        and best_shot_from(v, p) > 0 and worth_of(v, p) > worth_of(v, v.at) + worth_a_move
        and (not bound_for_the_area(v) and content_with(v, p) or progress_at(v, p) >= 0)

  judging_headings:
    text: >
      The stock tactic turns to bring a fixed gun to bear, or to show less thin armor to the guns that can see it.
      After a move that leaves no enemy to its front, it turns to one in sight, or else to the nearest.
    script: |
      value weakness_facing(v: vehicle, heading: Direction) = sum(
        battle_piercing_faces(main_weapon(enemy), v, arc_of(v.at, heading, enemy.at))
        for enemy in enemy_guns(v) if in_sight(enemy.at, v.at))
      value gain_by_facing(v: vehicle, enemy: vehicle) = (
        weakness_facing(v, v.heading) - weakness_facing(v, first(toward(v.at, enemy.at))))
      value has_a_shot(v: vehicle) = can_fire(v) and any(
        shot_from(v, v.at, enemy) > 0 and in_arc(main_weapon(v), enemy.at) for enemy in battle_foes_left(v))
      value worth_turning_to(v: vehicle, enemy: vehicle) -> bool:
        if best_shot_from(v, v.at) > 0 and fixed_forward(main_weapon(v)):
          return not has_a_shot(v) and shot_from(v, v.at, enemy) > 0
        if danger_in(v, v.at) > 0:
          if gain_by_facing(v, enemy) != 0: return gain_by_facing(v, enemy) > 0
          return v.moved_in_battle_turn and in_sight(v.at, enemy.at) and not any(
            side_toward(v, foe.at) == front and in_sight(v.at, foe.at) for foe in battle_foes_left(v))
        return v.moved_in_battle_turn and all(
          side_toward(v, foe.at) != front and distance(v.at, foe.at) >= distance(v.at, enemy.at)
          for foe in battle_foes_left(v))

  judging_the_objective:
    text: >
      Under the stock tactic, attackers advance until they have a shot. If they have to destroy the enemy, they close in
      until it has {fair_shot_in_36} chances in 36 to get through. Whoever needs the area makes for it when the turns
      run short, shot or no shot.
    script: |
      instead of points_a_turn(v): return slow_points(v) * max(actions_per_turn - 1, 1)
      value bound_for_the_area(v: vehicle) = game.objective == hold_the_area
        or game.objective == leave_by_the_edge and v.attacking
      value must_hurry(v: vehicle) = bound_for_the_area(v) and time_to_move_in(v)
      value content_with(v: vehicle, p: place) -> bool:
        if not v.attacking or game.objective != destroy_the_enemy: return best_shot_from(v, p) > 0
        return can_fire(v) and any(
          shot_from(v, p, enemy) >= fair_shot_in_36 * battle_frailty(enemy) for enemy in battle_foes_left(v))
      value presses_on(v: vehicle) = in_the_battle(v) and (must_hurry(v)
        or v.attacking and not content_with(v, v.at) and (can_fire(v) or bound_for_the_area(v)))
      # The last action is kept for turning to the enemy.
      value may_drive_on(o: occupant) = o.actions > 1 or actions_per_turn == 1 or must_hurry(o.home)
      value worth_of_advance(v: vehicle, p: place) = (
        (10 if must_hurry(v) else 2) * worth_a_move * progress_at(v, p) + worth_of(v, p))

change:
  tactics:
    stock:
      - >
        drive when presses_on(o.home) and to != none
        and progress_at(o.home, to) > top_speed_actions * slow_points(o.home)
        and (must_hurry(o.home) or danger_in(o.home, to) == 0)
        preferring worth_of_advance(o.home, to)
      - >
        drive_slow(aim_at=none) when presses_on(o.home) and may_drive_on(o) and progress_at(o.home, to) > 0
        preferring worth_of_advance(o.home, to)
      - >
        drive_slow(aim_at=none) when can_fire(o.home) and may_drive_on(o) and not must_hurry(o.home)
        and better_place(o.home, to)
        preferring worth_of(o.home, to)
      - >
        drive_slow(to=none) when in_the_battle(o.home) and in_the_battle(aim_at) and worth_turning_to(o.home, aim_at)
        preferring gain_by_facing(o.home, aim_at)
      - load
      - precision_fire when battle_has_time_to_aim(o)
      - >
        fire_cannon(soldier=none) when battle_can_hurt(w, target, facing)
        preferring battle_kill_rating(o, w, target, facing)
      - >
        heavy_base_of_fire(soldier=none, second_target=none, second_soldier=none)
        when battle_can_hurt(w, target, facing)
        preferring battle_kill_rating(o, w, target, facing)
      - >
        fire_machinegun(soldier=none) when battle_can_hurt(w, target, facing)
        preferring battle_kill_rating(o, w, target, facing)
      - fire_machinegun(target=none) when in_the_battle(soldier.home) preferring soldier.wounds - soldier_cover(soldier)
      - overwatch_fire(soldier=none) when w == main_weapon(o.home) and battle_can_hurt(w, target, facing)
      - overwatch when is_gunner(o) and can_fire(o.home) and not main_weapon(o.home).fired

examples:
  the stock tactic takes the shot that is likeliest to kill:
    board: {grid: square, rows: "building . . . ."}
    vehicles:
      red: {like: medium_tank, at: C1, attacking: true, damaged: [tracks]}
      sheltered: {like: medium_tank, at: A1, heading: east}
      side_on: {like: medium_tank, at: E1}
    players: {reds: {controls: [red], plays: stock}, blues: {controls: [sheltered, side_on], may: []}}
    dice: [2, 1, 2]
    steps: |
      activate_in_battle(red)
      expect side_on.hull == 2
  a defender pulls into cover, and turns to the enemy:
    board: {grid: square, rows: ". . . . . . . building"}
    vehicles:
      red: {like: medium_tank, at: A1, heading: east, attacking: true}
      blue: {like: medium_tank, at: G1}
    players: {blues: {controls: [blue], plays: stock}}
    dice: [1]
    steps: |
      activate_in_battle(blue)
      expect blue.at == H1 and blue.heading == west and blue.main.fired
  a defender with nothing in sight waits on overwatch, and an attacker comes looking:
    board: {grid: square, rows: ". . . woods . building"}
    vehicles:
      red: {like: medium_tank, at: A1, attacking: true}
      blue: {like: medium_tank, at: F1, heading: west}
    players: {reds: {controls: [red], plays: stock}, blues: {controls: [blue], plays: stock}}
    dice: [1, 1]
    steps: |
      activate_in_battle(blue); activate_in_battle(red)
      expect blue.at == F1 and red.at == D1 and blue.main.fired and red.main.fired
  with time short, an attacker takes the road to the objective:
    board: {grid: square, key: {r: road}, rows: "r r r r r r r r r"}
    state: {objective: hold_the_area, objective_area: [I1], battle_turns_left: 0}
    vehicles: {red: {like: medium_tank, at: A1, attacking: true}}
    players: {reds: {controls: [red], plays: stock}}
    steps: |
      activate_in_battle(red)
      expect red.at == I1
  a driver turns a locked turret to its target:
    board: {grid: square, rows: "building . . . . . . ."}
    vehicles:
      red: {at: H1, heading: west, attacking: true}
      blue: {like: medium_tank, at: A1, damaged: [turret_drive]}
    players: {blues: {controls: [blue], plays: stock}}
    dice: [1]
    steps: |
      activate_in_battle(blue)
      expect blue.heading == east and blue.main.fired
  a defender does not leave a house for a shot from the woods:
    board: {grid: square, rows: ". . woods building"}
    vehicles:
      red: {like: light_tank, at: A1, attacking: true}
      blue: {like: medium_tank, at: D1, heading: west}
    players: {blues: {controls: [blue], plays: stock}}
    steps: |
      activate_in_battle(blue)
      expect blue.at == D1 and blue.gunner.on_overwatch
  a light tank turns to the enemy after a move, though no armor of its own would stop that gun:
    board: {grid: square, size: 9 x 1}
    vehicles:
      red: {like: light_tank, at: A1, attacking: true, moved_in_battle_turn: true}
      blue: {like: medium_tank, at: I1, heading: west}
    steps: |
      expect gain_by_facing(red, blue) == 0 and worth_turning_to(red, blue)
      face_battle_enemy(red, blue)
      expect not worth_turning_to(red, blue)
  an attacker that has to destroy the enemy does not settle for a hopeless shot:
    board: {grid: square, rows: ". . . . . . . . . . . building"}
    vehicles:
      red: {like: light_tank, at: A1, heading: east, attacking: true}
      blue: {like: medium_tank, at: L1, heading: west}
    players: {reds: {controls: [red], plays: stock}}
    dice: [1]
    steps: |
      expect best_shot_from(red, A1) > 0
      activate_in_battle(red)
      expect red.at == E1 and red.main.fired
