rules:
  battle_worst_threat:
    text: The stock tactic turns to an enemy on its flank unless that takes its front from a gun that is as strong.
    script: |
      value battle_outguns(v: vehicle, other: vehicle) = main_weapon(v) != none
        and (main_weapon(other) == none or main_weapon(v).penetration > main_weapon(other).penetration)
      value worth_facing_in_battle(v: vehicle, enemy: vehicle) = battle_facing(enemy, v) != front
        and all(battle_outguns(enemy, foe) for foe in battle_foes_left(v) if battle_facing(foe, v) == front)

tactics:
  # Keep the thick armor to the enemy, go for the flank of one whose front is hard to pierce, and fire every turn.
  stock:
    - get_out when knocked_out(o.vehicle)
    - dismount when knocked_out(o.vehicle)
    - >
      drive_slow when not o.home.moved_in_battle_turn and in_the_battle(aim_at)
      and (worth_facing_in_battle(o.home, aim_at)
      or turret_drive in o.home.damaged and o.home.aimed_at not in battle_foes_left(o.home))
    - >
      work_round_the_flank when can_fire(o.home) and in_the_battle(enemy) and battle_facing(o.home, enemy) == front
      and enemy.front_armor - main_weapon(o.home).penetration > 2
    - >
      close_the_range when can_fire(o.home) and in_the_battle(enemy)
      and enemy.front_armor - main_weapon(o.home).penetration > 2
      and (moves == o.actions or moves * o.home.speed_cm >= battle_room(o.home))
    - load
    - >
      precision_fire when is_gunner(o) and o.actions == actions_per_turn and can_fire(o.home)
      and o.actions > (2 if is_heavy(main_weapon(o.home)) else 1)
    - fire_cannon(soldier=none) when facing != front and in_the_battle(target)
    - fire_cannon(soldier=none) when in_the_battle(target)
    - fire_machinegun(soldier=none) when armor_on(target, facing) < penetration(w) + 6 and in_the_battle(target)
    - fire_machinegun(target=none) when in_the_battle(soldier.home)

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
      expect not red.moved_in_battle_turn and battle_facing(heavy, red) == front
      expect battle_facing(heavy, pink) == front and battle_facing(light, pink) == side
