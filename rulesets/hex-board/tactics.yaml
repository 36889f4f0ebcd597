# No rule of play reads these. They are what `stock` goes by, and a tactic of your own may use them.
constants:
  fair_shot: 1/5                       # the chance of a kill that is worth giving up a move for
  fair_first_shot: 1/8                 # the same, for giving up Defensive Fire
  close_quarters: 4                    # hexes
  worth_of_a_step: 7                   # beside a certain kill, which is worth 100
  turns_to_force_a_fight: 3            # left after this one, when attackers stop keeping out of sight
  cost_of_moving_off: 8                # the same measure

kinds:
  vehicle:
    detour: list of place              # its way to the objective in this turn, if the straight one is barred

assumed:
  fair_shot: No source says how to play.
  fair_first_shot: No source says how to play.
  close_quarters: No source says how to play.
  worth_of_a_step: No source says how to play.
  turns_to_force_a_fight: No source says how to play.
  cost_of_moving_off: No source says how to play.

rules:
  hex_board_finding_the_way:
    text: >
      A tactic counts the hexes to the objective, or with no area to the nearest enemy. Where water or a cliff bars
      the straight way, it finds a detour as its turn starts, and keeps close to that.
    script: |
      value nearest_of(p: place, goals: list of place) -> place:
        let nearest = first(goals)
        for goal in goals:
          if distance(p, goal) < distance(p, nearest): nearest = goal
        return nearest
      value nearest_of_the_area(p: place) = nearest_of(p, [goal for goal in game.objective_area if passable(goal)])
      value goal_from(v: vehicle, p: place) -> place:
        if game.objective != destroy_the_enemy: return nearest_of_the_area(p)
        return p if count(battle_foes_left(v)) == 0 else nearest_of(p, [foe.at for foe in battle_foes_left(v)])
      value straight_way_is_open(a: place, b: place) -> bool:
        let last = a
        for step in between(a, b) + [[b]]:
          let next = first(p for p in step if distance(last, p) <= 1 and ground_allows(last, p))
          if next == none: return false
          last = next
        return true
      before play_battle_phases():
        for v in every vehicle:
          if v.owner == game.phasing and can_move(v):
            let goal = goal_from(v, v.at)
            v.detour = [] if straight_way_is_open(v.at, goal) else route(v.at, goal, ground_cost())
      instead of way_to_go(v, p):
        let steps = count(v.detour)
        if steps > 0: return min(steps - n + 2 * distance(p, v.detour[n]) for n in 1..steps)
        return distance(p, goal_from(v, p))

  hex_board_judging_a_hex:
    text: >
      A tactic rates a hex by the chance in 100 of a kill from it, less the chance of being killed in it, and adds
      a little for cover. Friends share that danger, and the shot counts for less since the enemy fires first.
      Each hex nearer the objective adds {worth_of_a_step} for an attacking tank, up to a turn's drive in the open.
      A vehicle with no gun follows for half of that, and leads only if no friend has one. When time runs short, the
      objective outweighs all else. With {turns_to_force_a_fight} turns to come, attackers who have to destroy the
      enemy go where they can see one.
    script: |
      value rolls_that_hit(a: place, b: place) = (
        battle_rolls_in_36(battle_to_hit_table(range_between(a, b)) - cover_at(b) - 1) if in_sight(a, b) else 0)
      value enemy_tanks(v: vehicle) = [enemy for enemy in battle_foes_left(v) if has_a_gun_for_battle(enemy)]
      value rolls_that_pierce(v: vehicle, facing: Facing) = battle_rolls_that_kill(v, armor_piercing, facing)
      value shot_from(v: vehicle, p: place) -> int:
        let best = 0
        if has_a_gun_for_battle(v):
          for foe in battle_foes_left(v):
            let hits = rolls_that_hit(p, foe.at)
            if hits > 0: best = max(best, hits * rolls_that_pierce(foe, side_toward(foe, p)))
        return floor(best * 100 / 1296)
      value other_tanks_seen_by(foe: vehicle, v: vehicle) = count(
        other for other in enemy_tanks(foe) if other != v and in_sight(foe.at, other.at))
      value danger_in(v: vehicle, p: place) = floor(rolls_that_pierce(v, front) * sum(
        floor(rolls_that_hit(foe.at, p) * 100 / (1 + other_tanks_seen_by(foe, v))) for foe in enemy_tanks(v)) / 1296)
      value needed_at_the_objective(v: vehicle) -> bool:
        if v.attacking: return game.objective != destroy_the_enemy
        if game.objective != hold_the_area: return false
        let coming = count(foe for foe in battle_foes_left(v) if not holds_the_area(foe) and not stuck(foe))
        return number_holding(true) + coming > number_holding(false) - (1 if holds_the_area(v) else 0)
      value must_hurry(v: vehicle) = needed_at_the_objective(v)
        and (time_to_move_in(v) or game.battle_turns_left <= turns_in_hand)
      value leads_the_attack(v: vehicle) = has_a_gun_for_battle(v)
        or armed(v) and not any(has_a_gun_for_battle(friend) and in_the_battle(friend) for friend in battle_friends(v))
      value worth_of_ground(v: vehicle, p: place) -> number:
        if must_hurry(v): return 100 * progress_at(v, p)
        if not v.attacking: return 0 if game.objective == destroy_the_enemy else progress_at(v, p)
        if game.objective == destroy_the_enemy and not leads_the_attack(v): return 0
        # Racing ahead along a road would leave the rest behind.
        let hexes = progress_at(v, p)
        return min(hexes, 2 * points_a_turn(v) - hexes) * worth_of_a_step / (1 if leads_the_attack(v) else 2)
      value must_force_a_fight(v: vehicle) = v.attacking and game.objective == destroy_the_enemy
        and game.battle_turns_left <= turns_to_force_a_fight and leads_the_attack(v)
      value worth_of_a_sighting(v: vehicle, p: place) = (
        100 if any(in_sight(p, foe.at) for foe in battle_foes_left(v)) else worth_of_a_step * progress_at(v, p))
      modify worth_of_ground(v, p) by worth_of_a_sighting(v, p) when must_force_a_fight(v)
      value worth_of_hex(v: vehicle, p: place) = (
        floor(shot_from(v, p) * (3 if v.attacking else 2) / 4) - danger_in(v, p) + 5 * cover_at(p)
        + worth_of_ground(v, p))
      value worth_moving_to(v: vehicle, p: place) = worth_of_hex(v, p) > worth_of_hex(v, v.at) + reluctance(v)
      # A defender does not break cover under the enemy's guns for the sake of a better shot.
      value reluctance(v: vehicle) = cost_of_moving_off * (
        1 if v.attacking else 1 + cover_at(v.at) * count(enemy_tanks(v)))

  hex_board_standing_to_fire:
    text: >
      A tactic takes Prep Fire if it has a chance of {fair_shot} to kill and time to spare, or no better hex to go
      to. With its flank to a gun that sees it, it turns instead, unless it has twice that chance. It takes First Fire
      with a gun at a chance of {fair_first_shot}, and otherwise waits for a better shot.
    script: |
      value shows_its_flank(v: vehicle) = not any(battle_facing(foe, v) == front for foe in worst_menaces(v))
      value outflanked(v: vehicle) = shows_its_flank(v)
        and any(has_a_gun_for_battle(foe) and in_sight(foe.at, v.at) for foe in worst_menaces(v))
      value has_a_shot_of(v: vehicle, chance: number) = any(
        in_sight(v.at, foe.at) and bears_on(w, foe.at) and battle_chance_of_a_kill(w, foe) >= chance
        for w in v.weapons if w.armament != auxiliary and servable(w) for foe in battle_foes_left(v))
      instead of fires_before_moving_in_battle(v):
        if v.fired or stuck(v): return true
        if outflanked(v) and not has_a_shot_of(v, 2 * fair_shot): return false
        if has_a_shot_of(v, fair_shot) and not (must_hurry(v) and way_to_go(v, v.at) > 0): return true
        return not any(worth_moving_to(v, p) for p in hexes_in_reach(v))
      # Lesser weapons wait for the main one to settle it.
      value opens_fire(w: weapon, worthwhile: bool) = worthwhile and (
        game.phase != prep_fire or w.vehicle.fired or w.armament != auxiliary and ready_to_fire_in_battle(w.vehicle))

  hex_board_facing_the_danger:
    text: A tactic faces the nearest gun that sees it, or failing that the nearest enemy. A pivot lists that one first.
    script: |
      value menace(foe: vehicle, v: vehicle) = (
        (1000 if has_a_gun_for_battle(foe) else 0) + (200 if in_sight(foe.at, v.at) else 0) - distance(foe.at, v.at))
      value worst_menaces(v: vehicle) -> list of vehicle:
        let foes = battle_foes_left(v)
        let menaces = [menace(foe, v) for foe in foes]
        return [foes[n] for n in 1..count(foes) if menaces[n] == max(menaces)]
      instead of battle_flankers(v):
        let flankers = usual()
        let worst = worst_menaces(v)
        return in_acting_order([foe for foe in flankers if foe in worst]) + (flankers - worst)

  hex_board_minding_the_hatches:
    text: >
      A tactic keeps a closed top exposed, for its aim and the road rate, until an enemy, on foot or not, is within
      {close_quarters} hexes, or it has a building to drive out of. An open top and a one-man turret are set to free
      their guns.
    script: |
      value better_exposed(v: vehicle) -> bool:
        if walled(v.at) and (v.attacking or must_hurry(v)) and way_to_go(v, v.at) > 0: return false
        if v.open_topped: return true
        return not v.one_man_turret and not plus_one(v) and places_to_nearest_foe(v, v.at) > close_quarters
          and not any(o.owner != v.owner and distance(place_of(o), v.at) <= close_quarters for o in units_on_foot())

  hex_board_judgement_on_foot:
    text: >
      A tactic sends infantry to an area that is to be held, if they can get there in time. It sends any other unit on
      foot to the nearest abandoned vehicle that it could man, where it takes no Prep Fire, and otherwise to shelter.
    script: |
      value about_to_climb_in(o: occupant) = game.phase == prep_fire and o.beneath != none and abandoned(o.beneath)
        and o.beneath not in o.given_up
      value hexes_to_the_area(p: place) = distance(p, nearest_of_the_area(p))
      value bound_for_the_area(o: occupant) = game.objective == hold_the_area and can_hold_ground(o)
        and hexes_to_the_area(o.at) <= (walking_hexes + advancing_hexes) * (game.battle_turns_left + 1)
      value worth_on_foot(o: occupant, p: place) -> int:
        if bound_for_the_area(o): return (3 if sheltered(o, p) else 0) + cover_at(p) - 10 * hexes_to_the_area(p)
        let prizes = [distance(p, v.at) for v in every vehicle if abandoned(v) and in_play(v) and v not in o.given_up]
        return (3 if sheltered(o, p) else 0) + cover_at(p) - (5 * min(prizes) if count(prizes) > 0 else 0)

change:
  tactics:
    # Guns first, then machine guns. A vehicle that holds its fire moves to a better hex, faces the danger and stops.
    stock:
      - >
        fire_ordnance when w.armament != auxiliary and w.type != machine_gun and in_the_battle(target)
        and opens_fire(w, battle_chance_of_a_kill(w, target) > (fair_first_shot if game.phase == movement else 0))
        preferring battle_worth_of_shot(w, target)
      - >
        fire_at_people when in_the_battle(target) and opens_fire(w,
        battle_chance_against_those_aboard(firepower_of(w), fire_drm(w), target, facing, range, levels_above) > 0)
        preferring battle_chance_against_those_aboard(firepower_of(w), fire_drm(w), target, facing, range, levels_above)
      - >
        fire_weapon_at_unit_on_foot
        when opens_fire(w, battle_chance_on_the_fire_table(firepower_of(w), fire_drm(w) + tem) > 0)
        preferring battle_chance_on_the_fire_table(firepower_of(w), tem + on_foot_drm(target))
      - >
        fire_ordnance when w.armament != auxiliary and w.type == machine_gun and game.phase != movement
        and in_the_battle(target) and opens_fire(w, battle_chance_of_a_kill(w, target) > 1/20)
        preferring battle_worth_of_shot(w, target)
      - >
        fire_ordnance_at_unit_on_foot when w.type != machine_gun and game.phase != movement
        and opens_fire(w, to_hit - to_hit_drm(w) >= 2)
        preferring to_hit
      - >
        fire_small_arms when in_the_battle(target) and not about_to_climb_in(o)
        and battle_chance_against_those_aboard(own_firepower(o), 0, target, facing, range, levels_above) > 0
        preferring battle_chance_against_those_aboard(own_firepower(o), 0, target, facing, range, levels_above)
      - fire_small_arms_at_unit_on_foot when not about_to_climb_in(o) preferring -tem - on_foot_drm(target)
      - expose_crew when better_exposed(v)
      - button_up when not better_exposed(v)
      - move_to when worth_moving_to(v, to) preferring worth_of_hex(v, to)
      - pivot when shows_its_flank(v)
      - stop
      - >
        unload when residual_firepower(place_of(o)) == 0 and o.vehicle != none
        and (not can_move(o.vehicle) or game.objective == hold_the_area and not o.broken
        and way_to_go(o.vehicle, o.vehicle.at) <= walking_hexes)
      - enter
      - walk when worth_on_foot(o, to) > worth_on_foot(o, o.at) preferring worth_on_foot(o, to)

examples:
  the stock tactic goes round by the ford, and is in the area at the end:
    board:
      grid: hex
      rows: |
        . . water . . water .
        . . water . . water .
        . . water . . water .
        . . .     . . water .
    state: {objective: hold_the_area, objective_area: [E1], battle_first_player: first_player, sniper_number: 0}
    vehicles: {red: {at: A1, attacking: true, battle_hexes_a_turn: 3}, blue: {at: G4}}
    players: {reds: {controls: [red], plays: stock}, blues: {controls: [blue], plays: stock}}
    steps: |
      fight_battle()
      expect attackers_win() and red.at == E1
  with a fair shot it stands and fires, and with a poor one it moves up into cover:
    board: {grid: hex, key: {o: rough}, rows: [., ., ., ., ., ., o, ., ., .]}
    state: {phase: prep_fire}
    vehicles:
      red: {like: m4, at: A10, attacking: true, battle_hexes_a_turn: 4}
      blue: {like: m4, at: A1, heading: south}
    players: {reds: {controls: [red], plays: stock}, blues: {controls: [blue], may: []}}
    steps: |
      expect fires_before_moving_in_battle(red)
      blue.to_kill = 4; take_turn(red); end_phase(); take_turn(red)
      expect red.at == A7 and not red.fired and not red.in_motion and crew_exposed(red)
  it buttons up and turns to the gun that is close behind it:
    board: {grid: hex, size: 3 x 3}
    state: {phase: movement, phasing: second_player}
    vehicles:
      red: {like: m4, at: B2, battle_hexes_a_turn: 0, occupants: {commander: {exposed: true}}}
      truck: {like: opel_blitz, at: A2, attacking: true}
      blue: {like: m4, at: B3, attacking: true}
    players: {reds: {controls: [red], plays: stock}, blues: {controls: [truck, blue], may: []}}
    steps: |
      take_turn(red)
      expect buttoned_up(red) and red.heading == south
  it turns its front to a gun before it settles down to a duel:
    board: {grid: hex, size: 1 x 9}
    state: {phase: prep_fire, phasing: second_player}
    vehicles: {red: {like: m4, at: A1, battle_hexes_a_turn: 0}, blue: {like: m4, at: A9, attacking: true}}
    players: {reds: {controls: [red], plays: stock}, blues: {controls: [blue], may: []}}
    steps: |
      take_turn(red); end_phase(); take_turn(red)
      expect red.heading == south and not red.fired
  attackers with nothing but machine guns still attack:
    board: {grid: hex, size: 1 x 20}
    state: {phase: movement}
    vehicles: {red: {like: pzkpfw_ib, at: A20, attacking: true}, blue: {like: spw_251_1, at: A1}}
    players: {reds: {controls: [red], plays: stock}, blues: {controls: [blue], may: []}}
    steps: |
      take_turn(red)
      expect red.at == A14
  attackers who have to destroy the enemy do not hide until the end:
    board: {grid: hex, key: {w: woods, b: building}, rows: [b, ., ., w, w]}
    state: {phase: movement}
    vehicles:
      red: {like: m4, at: A5, attacking: true, battle_hexes_a_turn: 2}
      blue: {like: m4, at: A1, heading: south}
    players: {reds: {controls: [red], plays: stock}, blues: {controls: [blue], may: []}}
    steps: |
      expect not worth_moving_to(red, A4)
      game.battle_turns_left = 3; take_turn(red)
      expect red.at == A4
  a crew beside its empty tank holds its fire, and gets in:
    board: {grid: hex, size: 1 x 2}
    state: {phase: prep_fire}
    vehicles: {red: {at: A1, attacking: true, weapons: {gun: {}}}, blue: {like: opel_blitz, at: A2}}
    occupants: {ann: {home: red}}
    players: {reds: {controls: [red, ann], plays: stock}}
    steps: |
      take_turn(ann); end_phase(); take_turn(ann); end_phase()
      expect ann.vehicle == red
  a squad makes for an abandoned tank:
    board: {grid: hex, size: 4 x 1}
    state: {phase: movement}
    vehicles: {red: {at: A1, attacking: true}, blue: {at: D1, weapons: {gun: {}}}}
    occupants: {ann: {home: red}}
    players: {reds: {controls: [red, ann], plays: stock}}
    steps: |
      take_turn(ann)
      expect ann.at == C1
  infantry walk into an area that is to be held:
    board: {grid: hex, size: 1 x 6}
    state: {objective: hold_the_area, objective_area: [A2]}
    vehicles: {red: {like: m4, at: A6, attacking: true}, blue: {like: m4, at: A1}}
    occupants: {ann: {home: red, at: A5}}
    steps: expect worth_on_foot(ann, A3) > worth_on_foot(ann, A5)
