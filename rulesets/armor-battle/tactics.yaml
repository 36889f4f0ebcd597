# No rule of play reads these values. Chances are counted in faces of a die, to keep to whole numbers.
kinds:
  vehicle:
    battle_advance_goal: int = 0       # how far the stock tactic is to have advanced by the end

rules:
  battle_kill_chances:
    text: >
      The stock tactic rates a shot by its chance to hit, times its chance to get through. That counts for more
      against a vehicle with little hull left, and for nothing against one that is out of the battle.
    script: |
      value battle_faces_over(n: int) = min(max(6 - n, 0), 6)
      value battle_piercing_faces(w: weapon, target: vehicle, facing: Facing) = battle_faces_over(
        armor_on(target, facing) - penetration(w))
      value battle_frailty(v: vehicle) = 6 if v.hull == 1 else 4 if v.hull == 2 else 3
      value battle_can_hurt(w: weapon, target: vehicle, facing: Facing) = (
        battle_piercing_faces(w, target, facing) > 0 and in_the_battle(target))
      value battle_expected_accuracy(o: occupant, w: weapon, target: vehicle) = shot_accuracy(o, w, single_shot)
      value battle_kill_rating(o: occupant, w: weapon, target: vehicle, facing: Facing) = (
        battle_faces_over(vehicle_cover(target) - battle_expected_accuracy(o, w, target))
        * battle_piercing_faces(w, target, facing) * battle_frailty(target))
      value battle_has_time_to_aim(o: occupant) = is_gunner(o) and o.actions == actions_per_turn and can_fire(o.home)
        and main_weapon(o.home).type == cannon and o.actions > (2 if is_heavy(main_weapon(o.home)) else 1)

  battle_worst_threat:
    text: The stock tactic turns to an enemy on its flank unless that takes its front from a gun that is as strong.
    script: |
      value battle_outguns(v: vehicle, other: vehicle) = main_weapon(v) != none
        and (main_weapon(other) == none or main_weapon(v).penetration > main_weapon(other).penetration)
      value worth_facing_in_battle(v: vehicle, enemy: vehicle) = battle_facing(enemy, v) != front
        and all(battle_outguns(enemy, foe) for foe in battle_foes_left(v) if battle_facing(foe, v) == front)

  battle_charges:
    text: >
      The stock tactic goes for a flank only if most of its hits would bounce off every enemy as they stand, and
      a flank is thinner. Otherwise it takes what cover there is.
    script: |
      value battle_piercing_now(v: vehicle, enemy: vehicle) = battle_piercing_faces(
        main_weapon(v), enemy, battle_facing(v, enemy))
      value battle_flank_gain(v: vehicle, enemy: vehicle) = (
        battle_piercing_faces(main_weapon(v), enemy, side) - battle_piercing_now(v, enemy))
      value battle_needs_a_flank(v: vehicle) = can_fire(v)
        and all(battle_piercing_now(v, enemy) < 3 for enemy in battle_foes_left(v))
        and any(battle_flank_gain(v, enemy) > 0 for enemy in battle_foes_left(v))

  battle_advancing_to_a_goal:
    text: It sets out for a vehicle's `battle_advance_goal` with a turn in hand, and goes no further than it must.
    script: |
      value battle_moves_to_goal(v: vehicle) = ceil(
        min(v.battle_advance_goal - v.battle_advance, battle_room(v)) / v.speed_cm)
      value battle_goal_calls(v: vehicle) = v.battle_advance_goal > v.battle_advance and v.speed_cm > 0
        and battle_moves_to_goal(v) > actions_per_turn * max(game.battle_turns_left - 1, 0)

tactics:
  # Keep the thick armor to the enemy, get into cover or round a flank, and take the best shot every turn.
  stock:
    - >
      close_the_range when battle_goal_calls(o.home) and in_the_battle(o.home) and in_the_battle(enemy)
      and moves == min(o.actions, battle_moves_to_goal(o.home))
      preferring -battle_range(o.home, enemy)
    - >
      drive_slow when not o.home.moved_in_battle_turn and can_fire(o.home) and in_the_battle(aim_at)
      and (worth_facing_in_battle(o.home, aim_at)
      or turret_drive in o.home.damaged and o.home.aimed_at not in battle_foes_left(o.home))
      preferring battle_frailty(aim_at) * battle_piercing_now(o.home, aim_at)
    - >
      work_round_the_flank when battle_needs_a_flank(o.home) and in_the_battle(enemy)
      and battle_flank_gain(o.home, enemy) > 0
      preferring battle_frailty(enemy) * battle_piercing_faces(main_weapon(o.home), enemy, side)
    - >
      close_the_range when battle_needs_a_flank(o.home) and in_the_battle(enemy)
      and (moves == o.actions or moves * o.home.speed_cm >= battle_room(o.home))
      preferring -battle_range(o.home, enemy)
    - >
      pull_into_cover when game.battle_turns_left > 0 and in_the_battle(o.home) and not battle_needs_a_flank(o.home)
      and in_the_battle(enemy) and battle_facing(enemy, o.home) == front
      and (turret_drive not in o.home.damaged or enemy == o.home.aimed_at)
    - load
    - precision_fire when battle_has_time_to_aim(o)
    - >
      fire_cannon(soldier=none) when battle_can_hurt(w, target, facing)
      preferring battle_kill_rating(o, w, target, facing)
    - >
      heavy_base_of_fire(soldier=none, second_target=none, second_soldier=none) when battle_can_hurt(w, target, facing)
      preferring battle_kill_rating(o, w, target, facing)
    - >
      fire_machinegun(soldier=none) when battle_can_hurt(w, target, facing)
      preferring battle_kill_rating(o, w, target, facing)
    - fire_machinegun(target=none) when in_the_battle(soldier.home) preferring soldier.wounds - soldier_cover(soldier)

examples:
  the stock tactic charges a tank that it can hardly pierce, and then goes round it:
    state: {battle_turns_left: 2}
    vehicles: {red: {like: light_tank}, blue: {like: medium_tank}}
    players:
      reds: {controls: [red], plays: stock}
      blues: {controls: [blue], may: []}
    dice: [6, 1, 1, 6, 1, 1]
    steps: |
      fight_battle()
      expect battle_facing(red, blue) == side and red.main.ammo == 18
  the stock tactic turns to face a flanker, and takes careful aim:
    vehicles: {red: {like: medium_tank}, blue: {like: light_tank, battle_flanking: red, battle_flank: side}}
    players: {reds: {controls: [red], plays: stock}}
    dice: [4, 1, 2]
    steps: |
      activate_in_battle(red)
      expect battle_facing(blue, red) == front and blue.hull == 1
  the stock tactic keeps its front to the stronger of two guns:
    vehicles:
      red: {like: medium_tank}
      pink: {like: medium_tank}
      light: {like: light_tank, battle_flanking: red, battle_flank: side}
      heavy: {like: medium_tank, battle_flanking: pink, battle_flank: side}
    players: {reds: {controls: [red, pink], plays: stock}, blues: {controls: [light, heavy], may: []}}
    dice: [1, 1]
    steps: |
      activate_in_battle(red); activate_in_battle(pink)
      expect red.cover == light_cover and battle_facing(heavy, red) == front
      expect battle_facing(heavy, pink) == front and battle_facing(light, pink) == side
  the stock tactic fires where a kill is likeliest, and draws lots between equals:
    vehicles:
      red: {like: medium_tank, cover: light_cover}
      sheltered: {like: medium_tank, cover: heavy_cover}
      left: {like: medium_tank}
      right: {like: medium_tank}
    players: {reds: {controls: [red], plays: stock}, blues: {controls: [sheltered, left, right], may: []}}
    steps: activate_in_battle(red)
    odds: {red.aimed_at == left: 1/2, red.aimed_at == right: 1/2}
  the stock tactic does not charge while it has a target that it can pierce:
    vehicles: {red: {like: light_tank}, heavy: {like: medium_tank}, light: {like: light_tank}}
    players: {reds: {controls: [red], plays: stock}, blues: {controls: [heavy, light], may: []}}
    dice: [1]
    steps: |
      activate_in_battle(red)
      expect red.battle_advance == 0 and red.cover == light_cover and red.aimed_at == light
  the stock tactic makes for its goal as the turns run out:
    state: {battle_opening_range: 90, battle_turns_left: 4}
    vehicles: {red: {like: medium_tank, battle_advance_goal: 40, weapons: {main: {ammo: 0}}}, blue: {}}
    players: {reds: {controls: [red], plays: stock}}
    steps: |
      activate_in_battle(red); end_turn()
      expect red.battle_advance == 0
      game.battle_turns_left = 1
      repeat 3:
        activate_in_battle(red); end_turn()
      expect red.battle_advance == 40
