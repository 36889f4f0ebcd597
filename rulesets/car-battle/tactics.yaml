rules:
  battle_judging_shots:
    text: >
      A tactic rates a shot by the chance to hit, times the share of the target's damage points that a hit may be
      expected to take. Targets are offered in that order, and of equals the more dangerous comes first.
    script: |
      # Each face of the damage die counts up to 100. The 5 is for a critical, which needs no damage.
      value battle_kill_rating(w: weapon, target: vehicle) = max(7 - max(battle_to_hit(w, target), 1), 0) * (
        5 + floor(100 * battle_damage_over_six_hits(w, target) / max(target.damage_points, 1)))
      value battle_damage_over_six_hits(w: weapon, target: vehicle) = sum(
        min(max(die + w.damage_modifier - target.armour, 0), target.damage_points) for die in 1..6)
      value battle_best_kill_rating(w: weapon) = max(
        [0] + [battle_kill_rating(w, enemy) for enemy in battle_targets_of(w)])
      # Lowest first, with room for a further tie-break.
      value battle_target_rank(w: weapon, target: vehicle) = -10000 * (
        50 * battle_kill_rating(w, target) + min(battle_threat_rating(target), 49))
      value battle_targets_likeliest_first(w: weapon) -> list of vehicle:
        let targets = battle_targets_of(w)
        if count(targets) < 2: return targets
        let ranks: set of int = [battle_target_rank(w, enemy) for enemy in targets]
        return [enemy for rank in ranks for enemy in targets if battle_target_rank(w, enemy) == rank]

tactics:
  # Keep someone at the wheel and an enemy in front. Gunners fire; a driver fires, or else works for a flank.
  stock:
    - change_over when driverless(o.vehicle) and not knocked_out(o.vehicle)
    - move
    - >
      turn_on_the_enemy when in_the_battle(enemy)
      and all(battle_facing(foe, o.vehicle) != front for foe in battle_foes_left(o.vehicle))
      preferring -enemy.damage_points
    - fire when mans(o, w) and battle_best_kill_rating(w) > 0
    - fire when not o.at_wheel and battle_best_kill_rating(w) > 0 preferring battle_best_kill_rating(w)
    # Get moving, rather than sit at long range and hope for a 6.
    - >
      drive when speed_change > 0 and o.vehicle.speed == 0
      and battle_to_hit_table(battle_range_to_nearest(o.vehicle)) >= 6
    - fire when battle_best_kill_rating(w) > 0 preferring battle_best_kill_rating(w)
    - >
      work_round_the_flank when in_the_battle(enemy) and battle_facing(o.vehicle, enemy) == front
      preferring battle_threat_rating(enemy)
    - drive when speed_change > 0 and o.vehicle.speed + speed_change <= battle_swerve_safe_speed

examples:
  the stock tactic turns its best gun on the enemy that is likeliest to be wrecked:
    state: {battle_opening_range: 1}
    vehicles:
      red: {occupants: {ann: {role: driver}}, weapons: {popgun: {}, cannon: {damage_modifier: 3}}}
      sound: {occupants: {bob: {role: driver}}}
      battered: {like: sound, damage_points: 3}
      armed: {like: sound, weapons: {gun: {}}}
    players: {reds: {controls: [red], plays: stock}, blues: {controls: [sound, battered, armed], may: []}}
    dice: [3, 3]
    steps: |
      expect battle_targets_likeliest_first(cannon) == [battered, armed, sound]
      activate_in_battle(red)
      expect cannon.used_by == ann and knocked_out(battered)
  the stock tactic gets moving at long range, and takes no shot that cannot hit:
    vehicles:
      red: {occupancy: 2, occupants: {ann: {role: driver}, cyd: {role: gunner}}, weapons: {gun: {}}}
      blue: {speed: 80, battle_advance: -1, occupants: {bob: {role: driver}}}
    players: {reds: {controls: [red], plays: stock}}
    dice: []
    steps: |
      activate_in_battle(red)
      expect red.speed == 20 and gun.used_by == none
  under the stock tactic the gunner fires while the driver gets round the enemy:
    state: {battle_opening_range: 1}
    vehicles:
      red: {occupancy: 2, speed: 40, occupants: {ann: {role: driver}, cyd: {role: gunner}}, weapons: {gun: {}}}
      blue: {occupants: {bob: {role: driver}}}
    players: {reds: {controls: [red], plays: stock}}
    dice: [1, 4, 4]
    steps: |
      activate_in_battle(red)
      expect gun.used_by == cyd and battle_facing(red, blue) == side
  a lone driver between two enemies fires at the one in front, and turns only when that is gone:
    state: {battle_opening_range: 1}
    vehicles:
      red: {speed: 40, occupants: {ann: {role: driver}}, weapons: {gun: {}}}
      blue: {occupants: {bob: {role: driver}}}
      navy: {battle_flanking: red, battle_flank: side, occupants: {cyd: {role: driver}}}
    players: {reds: {controls: [red], plays: stock}, blues: {controls: [blue, navy], may: []}}
    dice: [1]
    steps: |
      activate_in_battle(red)
      expect gun.used_by == ann and battle_facing(navy, red) == side
      kill(bob); end_phase(); activate_in_battle(red)
      expect battle_facing(navy, red) == front
