constants:
  battle_closest_hexes: 1

kinds:
  game:
    battle_terrain_at_hand: int = 1    # the best terrain modifier that a driver can find
  vehicle:
    battle_hexes_a_turn: int = 6
    battle_terrain: int = 0            # the terrain modifier where it stands
    drove_in_battle_turn: bool = false

change:
  kinds:
    game: {battle_opening_range: 12}

assumed:
  battle_opening_range: The crew rules have no map.
  battle_closest_hexes: The crew rules have no map.
  battle_terrain_at_hand: The crew rules have no map.
  battle_hexes_a_turn: Movement points are on the counters, and terrain costs are outside these rules.

rules:
  battle_moving:
    text: >
      A vehicle moves or pivots once in its Movement Phase, and not after Prep Fire. It may then stop. Driving
      leaves the terrain that it stood in. A plain move keeps the range.
    script: |
      forbid move(v), pivot(v), overrun(v), exit_board(v) as one_battle_maneuver when v.moved or v.fired
        because "{v} has already moved or fired in this turn"
      after drive(v):
        v.drove_in_battle_turn = true
        v.battle_terrain = 0
      after end_turn():
        for v in every vehicle: v.drove_in_battle_turn = false

  battle_motion:
    text: A vehicle in Motion that makes no move in its Movement Phase stops as that ends. A recalled one drives on.
    script: |
      before end_phase() when game.phase == movement:
        for v in every vehicle:
          if v.in_motion and not v.drove_in_battle_turn:
            if can stop(v): stop(v)
            elif can move(v): move(v)

  battle_pivoting:
    text: A pivot turns the vehicle's front to an enemy in the battle that sees its flank. Its player picks which.
    script: |
      value battle_flankers(v: vehicle) = [enemy for enemy in battle_foes_left(v) if battle_facing(enemy, v) != front]
      forbid pivot(v) when count(battle_flankers(v)) == 0 because "no enemy sees the side or rear of {v}"
      after pivot(v): face_battle_enemy(v, choose(v, battle_flankers(v), "Which enemy does it face?"))

  battle_maneuvers:
    text: >
      To close or open the range, work round a flank or pull into cover is a move, and ends with the vehicle's front
      to the enemy that it names.
    script: |
      forbid close_the_range(v), open_the_range(v), work_round_the_flank(v), pull_into_cover(v)
        when recalled(v) or not can move(v) because "{v} cannot move, or is recalled"
      forbid close_the_range(v, enemy), open_the_range(v, enemy), work_round_the_flank(v, enemy),
          pull_into_cover(v, enemy)
        when enemy not in battle_enemies(v) because "{enemy} is not an enemy of {v}"
      before close_the_range(v, enemy), open_the_range(v, enemy), work_round_the_flank(v, enemy),
          pull_into_cover(v, enemy):
        move(v)
        face_battle_enemy(v, enemy)
      event shift_in_battle(v: vehicle, hexes: int):
        v.battle_advance += hexes
        lose_battle_flank(v)

  battle_closing:
    text: Advance at full speed, but no nearer to any enemy than a range of {battle_closest_hexes}.
    script: |
      value battle_room(v: vehicle) = battle_range_to_nearest(v) - battle_closest_hexes
      action close_the_range(v: vehicle, enemy: vehicle):
        shift_in_battle(v, min(v.battle_hexes_a_turn, battle_room(v)))
      forbid close_the_range(v) when battle_room(v) <= 0 because "{v} can come no nearer"

  battle_backing_off:
    text: Fall back at full speed, no further than the vehicle's own edge of the board.
    script: |
      action open_the_range(v: vehicle, enemy: vehicle): fall_back_in_battle(v)
      forbid open_the_range(v) when at_own_battle_edge(v) because "{v} is at its own edge of the board"

  battle_outflanking:
    text: >
      Get round an enemy that is no further off than the vehicle can move: to its side, or from its side to its
      rear. The range stays as it is.
    script: |
      action work_round_the_flank(v: vehicle, enemy: vehicle): gain_battle_flank(v, enemy)
      forbid work_round_the_flank(v, enemy) when battle_range(v, enemy) > v.battle_hexes_a_turn
        because "{enemy} is too far off for {v} to get round it"
      forbid work_round_the_flank(v, enemy) when battle_facing(v, enemy) == rear
        because "{v} is already behind {enemy}"

  battle_taking_cover:
    text: Drive into the best terrain at hand, and stop there.
    script: |
      action pull_into_cover(v: vehicle, enemy: vehicle):
        if can stop(v): stop(v)
        v.battle_terrain = game.battle_terrain_at_hand
      forbid pull_into_cover(v) when v.battle_terrain >= game.battle_terrain_at_hand
        because "there is no better terrain for {v}"

  battle_withdrawal:
    text: >
      Every move of a recalled vehicle takes it back toward its own edge, and off the board once it gets there.
      Only from there may anyone leave.
    ruling: It may do nothing that would cost it that move, so it takes no Prep Fire, pivot or overrun.
    script: |
      value at_own_battle_edge(v: vehicle) = v.battle_advance <= 0
      event fall_back_in_battle(v: vehicle): shift_in_battle(v, -min(v.battle_hexes_a_turn, v.battle_advance))
      after move(v) when recalled(v):
        fall_back_in_battle(v)
        if can exit_board(v): exit_board(v)
      allow exit_board(v) when recalled(v) despite one_battle_maneuver
      forbid exit_board(v) when not at_own_battle_edge(v) because "{v} is not at its own edge of the board"
      forbid pivot(v), overrun(v) when recalled(v) because "{v} is recalled, and must make for its own edge"
      forbid any action(w: weapon) when game.phase == prep_fire and recalled(w.vehicle) and not stuck(w.vehicle)
        because "{w.vehicle} is recalled, and could not withdraw after Prep Fire"

  battle_walking:
    text: A unit on foot walks only to a friendly vehicle beside it, and once in a turn.
    script: |
      forbid walk_to(o, v) when v not in battle_friends(o.home) or v.battle_advance != o.home.battle_advance
        because "{v} is not a friendly vehicle beside {o}"
      forbid walk_to(o, v) when o.mf != unspent or o.beneath == v because "{o} has moved, or is there already"

examples:
  a vehicle makes one move a turn, and stops short of the enemy:
    state: {phase: movement}
    vehicles: {red: {like: m4, battle_terrain: 2}, blue: {like: m4}}
    steps: |
      expect refused close_the_range(red, red) by battle_maneuvers
      close_the_range(red, blue)
      expect battle_range(red, blue) == 6 and red.battle_terrain == 0 and red.in_motion
      expect refused close_the_range(red, blue) by battle_maneuvers
      end_turn(); skip_to(movement); close_the_range(blue, red); end_turn(); skip_to(movement)
      expect battle_range(red, blue) == 1
      expect refused close_the_range(red, blue) by battle_closing
  a vehicle cannot stay a moving target without moving:
    vehicles: {red: {like: m4, in_motion: true}}
    steps: |
      end_turn()
      expect not red.in_motion
  a vehicle that has fired stays where it is:
    state: {phase: movement}
    vehicles: {red: {like: m4, fired: true}}
    steps: expect refused move(red) by one_battle_maneuver
  a flank is won from within a move, and lost to a pivot:
    state: {phase: movement}
    vehicles: {red: {like: m4}, blue: {like: m4, battle_terrain: 1}}
    steps: |
      expect refused work_round_the_flank(red, blue) by battle_outflanking
      red.battle_advance = 6
      work_round_the_flank(red, blue); end_turn(); end_turn(); skip_to(movement)
      work_round_the_flank(red, blue); end_turn(); end_turn(); skip_to(movement)
      expect battle_facing(red, blue) == rear
      expect refused work_round_the_flank(red, blue) by battle_outflanking
      expect refused pivot(red) by battle_pivoting
      end_turn(); skip_to(movement); pivot(blue)
      expect battle_facing(red, blue) == front and blue.battle_terrain == 1
  a vehicle may pivot back to the enemy that it turned from, but not to a wreck:
    state: {phase: movement}
    vehicles: {red: {like: m4}, blue: {like: m4}, navy: {like: m4, battle_flanking: red, battle_flank: side}}
    players: {reds: {controls: [red], may: []}, blues: {controls: [blue, navy], may: []}}
    steps: |
      pivot(red); end_turn(); end_turn(); skip_to(movement)
      expect battle_flankers(red) == [blue] and can pivot(red)
      destroy(blue, burning_wreck)
      expect refused pivot(red) by battle_pivoting
  a vehicle in cover has stopped:
    state: {phase: movement}
    vehicles: {red: {like: m4}, blue: {}}
    steps: |
      pull_into_cover(red, blue)
      expect red.battle_terrain == 1 and not red.in_motion
      expect refused pull_into_cover(red, blue) by battle_taking_cover
  nobody backs off the board:
    state: {phase: movement}
    vehicles: {red: {like: m4, battle_advance: 2}, blue: {}}
    steps: |
      open_the_range(red, blue)
      expect red.battle_advance == 0
      expect refused open_the_range(red, blue) by battle_backing_off
  a recalled vehicle makes for its own edge:
    state: {phase: movement}
    vehicles: {red: {like: m4, battle_advance: 8, recalled: true}, blue: {}}
    steps: |
      expect refused exit_board(red) by battle_withdrawal
      end_turn()
      expect red.battle_advance == 2 and not red.off_board
      end_turn(); end_turn()
      expect red.off_board
  a recalled vehicle fires only when that does not hold it back:
    state: {phase: prep_fire}
    vehicles:
      red: {like: m4, battle_advance: 11, recalled: true}
      blue: {like: m4, battle_flanking: red, battle_flank: side}
    occupants: {bob: {home: blue}}
    steps: |
      expect refused fire_ordnance(red.gun, blue, 10) by battle_withdrawal
      expect refused fire_weapon_at_unit_on_foot(red.coax, bob) by battle_withdrawal
      end_phase()
      expect refused pivot(red) by battle_withdrawal
      expect refused overrun(red, bob, 4) by battle_withdrawal
      skip_to(advancing_fire)
      expect red.battle_advance == 5 and can fire_ordnance(red.gun, blue, 7)
  a recalled vehicle at its edge puts down its passengers, and leaves:
    state: {phase: movement}
    vehicles:
      parked: {like: spw_251_1, recalled: true, occupants: {pat: {}}}
      rolling: {like: spw_251_1, recalled: true, in_motion: true}
    players: {reds: {controls: [parked, rolling]}}
    steps: |
      end_phase()
      expect parked.off_board and rolling.off_board and pat.vehicle == none
  a unit cannot walk across the board to capture a tank:
    state: {phase: movement}
    vehicles: {red: {}, pink: {}, blue: {}}
    occupants: {ann: {home: red}}
    players: {reds: {controls: [red, pink, ann]}}
    steps: |
      expect refused walk_to(ann, blue) by battle_walking
      walk_to(ann, pink)
      expect refused walk_to(ann, red) by battle_walking
