constants:
  battle_fast_target_speed: 60         # mph
  battle_fast_target_penalty: 1

assumed:
  battle_to_hit_table: The crew rules give no roll to hit.
  battle_fast_target_speed: The crew rules give no roll to hit.
  battle_fast_target_penalty: The crew rules give no roll to hit.
  battle_arc: The crew rules name the mounts, but give no arcs of fire.

tables:
  battle_to_hit_table:
    text: What a die has to show to hit, at each range.
    takes: {spaces: int}
    gives: int
    key: spaces
    rows:
      <=1: 3
      2-3: 4
      4-5: 5
      6+: 6
  battle_arc:
    text: The sides of its own vehicle to which a weapon on each mount can fire.
    takes: {mount: Mount}
    gives: list of Facing
    key: mount
    rows:
      hood_mount, wing_mount, roof_mount: "[front]"
      side_mount: "[side]"
      else: "[front, side, rear]"

rules:
  battle_targets:
    text: A weapon fires at an enemy that is in the battle and in its arc. Whoever fires it picks which.
    script: |
      value in_battle_arc(w: weapon, enemy: vehicle) = battle_facing(enemy, w.vehicle) in battle_arc(w.mount)
      value battle_targets_of(w: weapon) = [enemy for enemy in battle_foes_left(w.vehicle) if in_battle_arc(w, enemy)]
      forbid fire(o, w) when count(battle_targets_of(w)) == 0 because "no enemy is in the arc of {w}"
      after fire(o, w): shoot_in_battle(w, choose(o, battle_targets_likeliest_first(w), "At which enemy?"))

  battle_alongside:
    text: A vehicle that has got round to an enemy's side can fire at it to the side, as well as to the front.
    script: |
      instead of in_battle_arc(w, enemy)
        when w.vehicle.battle_flanking == enemy and battle_facing(w.vehicle, enemy) == side
        and side in battle_arc(w.mount):
        return true

  battle_hitting:
    text: >
      Roll a die against the number for the range. A hit strikes the side of the target that the firer can see.
    script: |
      value battle_to_hit(w: weapon, target: vehicle) = battle_to_hit_table(battle_range(w.vehicle, target))
      event shoot_in_battle(w: weapon, target: vehicle):
        if roll d6 >= battle_to_hit(w, target):
          say "{w} hits {target}"
          weapon_hit(w, target, battle_facing(w.vehicle, target))
        else: say "{w} misses {target}"

  battle_fast_targets:
    text: A target that is going faster than {battle_fast_target_speed} mph needs {battle_fast_target_penalty} more.
    script: |
      modify battle_to_hit(w, target) by battle_fast_target_penalty when target.speed > battle_fast_target_speed

examples:
  near and slow targets are easier to hit:
    vehicles:
      red: {weapons: {gun: {}}}
      far: {}
      middling: {battle_advance: 2}
      near: {battle_advance: 4}
      close: {battle_advance: 5}
      fast: {battle_advance: 5, speed: 80}
    players: {blues: {controls: [far, middling, near, close, fast]}}
    steps: expect [battle_to_hit(gun, v) for v in battle_enemies(red)] == [6, 5, 4, 3, 4]
  a shot rolls to hit, and then for damage:
    vehicles:
      red: {occupants: {ann: {role: driver}}, weapons: {gun: {}}}
      blue: {battle_advance: 5, occupants: {bob: {role: driver}}}
    steps: fire(ann, gun)
    odds: {blue.damage_points < 18: 1/3}
  the firer picks among enemies, and never a friend:
    vehicles:
      red: {occupants: {ann: {role: driver}}, weapons: {gun: {}}}
      pink: {occupants: {bob: {role: driver}}}
      blue: {like: pink}
      navy: {like: pink}
    players: {reds: {controls: [red, pink]}, blues: {controls: [blue, navy]}}
    choices: [navy]
    dice: [6, 5]
    steps: |
      expect battle_targets_of(gun) == [blue, navy]
      fire(ann, gun)
      expect navy.damage_points == 16
  a fixed gun cannot answer a car on the flank:
    vehicles:
      red:
        occupants: {ann: {role: driver}}
        weapons: {fixed: {}, beam: {mount: side_mount}, swivel: {mount: turret_mount}}
      blue: {battle_flanking: red, battle_flank: side, occupants: {bob: {role: driver}}}
    steps: |
      expect refused fire(ann, fixed) by battle_targets
      expect can fire(ann, beam) and can fire(ann, swivel)
  a side gun bears from alongside, but not from ahead or behind:
    vehicles:
      red: {occupants: {ann: {role: driver}}, weapons: {fixed: {}, beam: {mount: side_mount}}}
      blue: {occupants: {bob: {role: driver}}}
    steps: |
      expect refused fire(ann, beam) by battle_targets
      gain_battle_flank(red, blue)
      expect can fire(ann, beam) and can fire(ann, fixed)
      gain_battle_flank(red, blue)
      expect refused fire(ann, beam) by battle_targets
