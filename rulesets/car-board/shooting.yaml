constants:
  longest_shot: 8                      # spaces
  roof_shot_range: 3                   # spaces
  cover_penalty: 1

kinds:
  weapon:
    shot_away: bool = false            # by a turret critical

assumed:
  longest_shot: The crew rules give no ranges.
  roof_shot_range: The crew rules do not say when a shot strikes the roof.
  cover_penalty: The crew rules have no cover.

rules:
  board_fields_of_fire:
    text: >
      A weapon bears on an enemy that is in the arc of its mount, in sight, and no more than {longest_shot} spaces
      off. All this is judged as the shot is fired, so a gunner may take one that the move would lose.
    ruling: It does not bear on one that no roll of the die could hit.
    script: |
      value bears_from(w: weapon, p: place, target: place) = range_between(p, target) <= longest_shot
        and not w.shot_away and arc_of(p, w.vehicle.heading, target) in battle_arc(w.mount) and in_sight(p, target)
      instead of in_battle_arc(w, enemy):
        return bears_from(w, w.vehicle.at, enemy.at) and battle_to_hit(w, enemy) <= 6
      before shoot_in_battle(w): map_where_fired(w.vehicle, w.vehicle.at)

  board_targets_in_cover:
    text: A target in light cover needs {cover_penalty} more to hit, and one in heavy cover twice that.
    script: |
      modify battle_to_hit(w, target) by cover_penalty * cover_at(target.at) when cover_at(target.at) > 0

  board_shots_from_above:
    text: >
      A shot from higher ground, at no more than {roof_shot_range} spaces, strikes the roof. A critical there may
      land on the turret, and hits any tail gunner.
    script: |
      instead of battle_facing(v, enemy) when v.at.level > enemy.at.level and battle_range(v, enemy) <= roof_shot_range:
        return roof

  board_turret_criticals:
    text: A critical on the turret destroys the first weapon that still works in a turret, cupola or pintle.
    ruling: The book's own table of effects is not at hand. A car is fit to fire until it has lost every weapon.
    script: |
      value turret_weapon(v: vehicle) = first(
        w for w in v.weapons if w.mount in [turret_mount, tail_mount] and not w.shot_away)
      instead of part_critical(v, facing, zone) when zone == turret and turret_weapon(v) != none:
        let w = turret_weapon(v)
        w.shot_away = true
        say "the critical hits the turret of {v}, and destroys {w}"
      forbid fire(o, w) when w.shot_away because "{w} has been destroyed"
      instead of mans(o, w) when w.shot_away: return false
      instead of can_fire(v) when all(w.shot_away for w in v.weapons): return false

examples:
  each mount is brought to bear by where the car is:
    board: {grid: square, size: 5 x 2}
    vehicles:
      red:
        at: B1
        heading: east
        speed: 60
        attacking: true
        occupancy: 2
        occupants: {ann: {role: driver}, bob: {role: gunner, tail_gunner: true}}
        weapons: {nose: {}, beam: {mount: side_mount}, stinger: {mount: tail_mount}}
      blue: {at: C2, heading: east, occupants: {cyd: {role: driver}}}
    steps: |
      expect [w for w in red.weapons if in_battle_arc(w, blue)] == [nose, stinger]
      move(red)
      expect can fire(ann, beam) and not can fire(ann, nose) and battle_facing(red, blue) == side
      end_phase(); move(red)
      expect can fire(bob, stinger) and not can fire(ann, beam) and battle_facing(red, blue) == front
  only a gunner gets the shot that the move will lose:
    board: {grid: square, size: 2 x 2}
    vehicles:
      red:
        at: A1
        heading: east
        speed: 20
        attacking: true
        occupancy: 2
        occupants: {ann: {role: driver}, bob: {role: gunner}}
        weapons: {gun: {}}
      blue: {at: B2, occupants: {cyd: {role: driver}}}
    steps: |
      expect can fire(bob, gun)
      expect refused fire(ann, gun) by fire_after_moving
      move(red)
      expect refused fire(ann, gun) by battle_targets
  cover spoils a shot, and a building or a long range stops it:
    board:
      grid: square
      rows: |
        . . rough . . . rough . . .
        building . . . . . . . . .
        . . . . . . . . . .
    vehicles:
      red: {at: A1, attacking: true, weapons: {gun: {mount: turret_mount}}}
      blue: {at: [C1, I1, G1, J1, A3], copies: 5, occupants: {bob: {role: driver}}}
    players: {blues: {controls: [blue]}}
    steps: expect battle_targets_of(gun) == [blue_1, blue_2] and battle_to_hit(gun, blue_1) == 5
  the same dice hit the driver from ahead, and the gunner from behind:
    board: {grid: square, size: 3 x 1}
    vehicles:
      red: {at: [A1, C1], copies: 2, attacking: true, weapons: {gun: {}}, occupants: {cal: {role: driver}}}
      blue: {at: B1, heading: west, occupancy: 2, occupants: {ann: {role: driver}, bob: {role: gunner}}}
    players: {reds: {controls: [red]}}
    dice: [6, 6, 6, 3, 3, 6, 6, 6, 6, 3, 6]
    steps: |
      shoot_in_battle(red_1.gun, blue)
      expect ann.skill == 1 and bob.skill == 2
      shoot_in_battle(red_2.gun, blue)
      expect ann.alive and not bob.alive
  a near shot from a hill strikes the roof, and a turret critical hits the tail gunner:
    board: {grid: square, key: {h: {level: 1}}, rows: "h . . . ."}
    vehicles:
      red: {at: A1, heading: east, attacking: true, occupants: {cyd: {role: driver}}, weapons: {gun: {}}}
      near:
        at: C1
        heading: west
        occupancy: 2
        occupants: {ann: {role: driver}, bob: {role: gunner, tail_gunner: true}}
        weapons: {nose: {}}
      far: {at: E1, heading: west}
    players: {blues: {controls: [near, far], may: []}}
    dice: [4, 6, 3, 6]
    steps: |
      expect battle_facing(red, near) == roof and battle_facing(red, far) == front and can fire(ann, nose)
      fire(cyd, gun)
      expect ann.alive and not bob.alive
  a turret critical destroys the gun there:
    board: {grid: square, size: 2 x 1}
    vehicles:
      red: {at: A1, attacking: true, occupants: {cyd: {role: driver}}}
      blue:
        at: B1
        occupancy: 2
        occupants: {ann: {role: driver}, bob: {role: gunner, tail_gunner: true}}
        weapons: {stinger: {mount: tail_mount}}
    dice: [3, 1]
    steps: |
      expect can fire(bob, stinger)
      critical_hit(blue, roof)
      expect refused fire(bob, stinger) by board_turret_criticals
      expect not can_fire(blue) and not mans(bob, stinger)
