constants:
  traverse_drm: 1
  small_arms_hexes: 4
  collateral_firepower: 2

kinds:
  game:
    sniper_number: int = 4             # 0 for a battle with no snipers
    gun_firing: weapon?                # whose shot is being resolved

assumed:
  traverse_drm: The To Hit modifiers are outside these rules.
  small_arms_hexes: A unit's range is printed on its counter.
  collateral_firepower: What solid shot is worth on the fire table is outside these rules.
  sniper_number: Each scenario gives its own, and how it is used is outside these rules.

change:
  rules:
    battle_lie_of_the_land:
      cite: "5.31"
      text: >
        A target's terrain modifier is the cover of its hex, and the firer's height is the difference in levels. A
        shot comes from above if that height exceeds the range. A mortar's does if it bursts in the air, over woods.
      script: |
        value battle_terrain_around_vehicle(v: vehicle) = cover_at(v.at)
        value battle_terrain_around_unit(o: occupant) = cover_at(place_of(o))
        value battle_range_to_unit(v: vehicle, o: occupant) = range_between(v.at, place_of(o))
        value battle_facing_seen_by_unit(o: occupant, target: vehicle) = side_toward(target, place_of(o))
        value height_over(a: place, b: place) = max(0, min(a.level - b.level, max(game.firing_heights_in_use)))
        value battle_height_of_vehicle_over(v: vehicle, target: vehicle) = height_over(v.at, target.at)
        value battle_height_of_unit_over(o: occupant, target: vehicle) = height_over(place_of(o), target.at)
        value battle_shot_comes_from_above(w: weapon, target: vehicle) -> bool:
          if w.type == mortar: return target.at.terrain == woods
          return height_over(w.vehicle.at, target.at) > battle_range(w.vehicle, target)

rules:
  hex_board_sight:
    text: >
      Every shot needs a line of sight. A unit's own firepower reaches {small_arms_hexes} hexes. A machine gun, and
      any other weapon on the fire table, reaches the greatest range that the game has in use.
    script: |
      forbid fire_ordnance(w, target), fire_at_people(w, target) when not in_sight(w.vehicle.at, target.at)
        because "{target} is out of sight"
      forbid fire_ordnance_at_unit_on_foot(w, target), fire_weapon_at_unit_on_foot(w, target)
        when not in_sight(w.vehicle.at, place_of(target)) because "{target} is out of sight"
      value beyond_the_fire_table(w: weapon, p: place) = range_between(w.vehicle.at, p) > max(game.firing_ranges_in_use)
      forbid fire_at_people(w, target) when beyond_the_fire_table(w, target.at) because "{target} is too far off"
      forbid fire_ordnance(w, target) when w.type == machine_gun and beyond_the_fire_table(w, target.at)
        because "{target} is too far off"
      forbid fire_weapon_at_unit_on_foot(w, target) when beyond_the_fire_table(w, place_of(target))
        because "{target} is too far off"
      forbid fire_ordnance_at_unit_on_foot(w, target)
        when w.type == machine_gun and beyond_the_fire_table(w, place_of(target)) because "{target} is too far off"
      value small_arms_reach(o: occupant, p: place) = distance(place_of(o), p) <= small_arms_hexes
        and in_sight(place_of(o), p)
      forbid fire_small_arms(o, target) when not small_arms_reach(o, target.at)
        because "{target} is out of sight, or too far off"
      forbid fire_small_arms_at_unit_on_foot(o, target) when not small_arms_reach(o, place_of(target))
        because "{target} is out of sight, or too far off"
      before fire_ordnance(w), fire_at_people(w), fire_ordnance_at_unit_on_foot(w), fire_weapon_at_unit_on_foot(w):
        map_where_fired(w.vehicle, w.vehicle.at)
      before fire_small_arms(o), fire_small_arms_at_unit_on_foot(o): map_where_fired(o.home, place_of(o))

  hex_board_arcs:
    text: >
      A weapon in the bow fires only to the front. Any other fires all round, but the To Hit number against a
      vehicle is {traverse_drm} lower outside the firer's front arc.
    script: |
      value bears_on(w: weapon, p: place) = w.mount != bow or side_toward(w.vehicle, p) == front
      forbid fire_ordnance(w, target), fire_at_people(w, target) when not bears_on(w, target.at)
        because "{w} fires only to the front"
      forbid fire_ordnance_at_unit_on_foot(w, target), fire_weapon_at_unit_on_foot(w, target)
        when not bears_on(w, place_of(target)) because "{w} fires only to the front"
      modify battle_to_hit(v, target) by -traverse_drm when side_toward(v, target.at) != front

  hex_board_collateral_attacks:
    cite: "5.3, A.14"
    text: >
      A gun's hit that leaves a vehicle standing also attacks whoever is vulnerable aboard, with a firepower of
      {collateral_firepower}.
    script: |
      before fire_ordnance(w): game.gun_firing = w
      after fire_ordnance(): game.gun_firing = none
      after ordnance_hit(v, shot) when shot == armor_piercing and game.gun_firing != none and in_play(v):
        collateral_attack(game.gun_firing.vehicle, v)
      event collateral_attack(firer: vehicle, v: vehicle):
        let facing = battle_facing(firer, v)
        let range = battle_range(firer, v)
        let height = height_over(firer.at, v.at)
        let angle = angle_of_fire(v, facing, range, height)
        if any(o.rider or vulnerable(o, angle) for o in crew(v) + passengers(v)):
          say "the hit also endangers those who are exposed aboard {v}, as a collateral attack"
          infantry_fire(v, collateral_firepower, facing, range, height, people_only=true)

  hex_board_snipers:
    cite: A14.3
    text: >
      As Defensive Fire ends, roll two dice if the player whose turn it is has a crew that is not buttoned up. On
      the game's sniper number or less, a sniper attacks one such crew, drawn by lot.
    script: |
      before end_phase() when game.phase == defensive_fire and game.sniper_number >= 2:
        let marks = [
          v for v in every vehicle if v.owner == game.phasing and in_play(v) and has_crew(v) and not buttoned_up(v)]
        if count(marks) > 0 and roll 2d6 <= game.sniper_number:
          let mark = pick(marks) if count(marks) > 1 else first(marks)
          say "a sniper fires at the crew of {mark}"
          sniper(mark)

examples:
  a shot takes its range, cover and side from the board:
    board: {grid: hex, key: {w: woods}, rows: [., ., ., w, .]}
    state: {phase: prep_fire}
    vehicles:
      red: {like: m4, at: A1, heading: south, attacking: true}
      blue: {like: m4, at: [A4, A5], copies: 2, heading: south}
    occupants: {ann: {home: red}, bob: {home: blue_1}, cyd: {home: blue_2}}
    players: {reds: {controls: [red, ann]}, blues: {controls: [blue, bob, cyd]}}
    steps: |
      expect can fire_ordnance(red.gun, blue_1, 8, rear) and can fire_ordnance_at_unit_on_foot(red.gun, bob, 8)
      for o in crew(blue_1) + crew(blue_2): o.exposed = true
      expect can fire_small_arms(ann, blue_1, rear, 1, 3)
      expect refused fire_ordnance(red.gun, blue_2, 9, rear) by hex_board_sight
      expect refused fire_weapon_at_unit_on_foot(red.coax, cyd) by hex_board_sight
      expect refused fire_small_arms(ann, blue_2, rear, 0, 4) by hex_board_sight
      expect refused fire_small_arms_at_unit_on_foot(ann, cyd) by hex_board_sight
  a machine gun reaches as far at any target, and a gun further:
    board: {grid: hex, size: 1 x 18}
    state: {phase: prep_fire}
    vehicles: {red: {like: m4, at: A18, attacking: true}, blue: {like: spw_251_1, at: A1, heading: south}}
    occupants: {bob: {home: blue}, cyd: {home: blue, at: A2}}
    steps: |
      expect refused fire_at_people(red.coax, blue) by hex_board_sight
      expect refused fire_ordnance(red.coax, blue) by hex_board_sight
      expect refused fire_weapon_at_unit_on_foot(red.coax, bob) by hex_board_sight
      expect refused fire_ordnance_at_unit_on_foot(red.coax, bob) by hex_board_sight
      expect can fire_weapon_at_unit_on_foot(red.coax, cyd) and can fire_ordnance(red.gun, blue)
  a bow gun fires ahead, and a turret less well behind:
    board: {grid: hex, size: 1 x 2}
    state: {phase: prep_fire}
    vehicles: {red: {like: m4, at: A1, attacking: true}, blue: {like: m4, at: A2}}
    occupants: {bob: {home: blue}}
    steps: |
      expect refused fire_at_people(red.bow_mg, blue) by hex_board_arcs
      expect refused fire_weapon_at_unit_on_foot(red.bow_mg, bob) by hex_board_arcs
      expect battle_to_hit(red, blue) == 9 and battle_to_hit(blue, red) == 10
  fire from a cliff top falls into an open top:
    board: {grid: hex, key: {c: {level: 2}}, rows: [., c]}
    state: {phase: prep_fire}
    vehicles: {red: {like: m4, at: A2, attacking: true}, blue: {like: spw_251_1, at: A1, heading: south}}
    dice: [2, 2]
    steps: |
      expect refused fire_at_people(red.coax, blue) by battle_ground
      expect can fire_ordnance(red.gun, blue, 10, plunging_from_above=true)
      kill(blue.driver); kill(blue.gunner); fire_at_people(red.coax, blue, levels_above=2)
      expect knocked_out(blue)
  a mortar bomb bursts in the air over woods:
    board: {grid: hex, rows: "woods . ."}
    vehicles:
      red: {at: B1, attacking: true, weapons: {tube: {type: mortar}}}
      blue: {like: spw_251_1, at: [A1, C1], copies: 2}
    players: {blues: {controls: [blue]}}
    steps: expect battle_shot_comes_from_above(red.tube, blue_1) and not battle_shot_comes_from_above(red.tube, blue_2)
  a hit that bounces off may still stun an exposed crew:
    board: {grid: hex, size: 1 x 2}
    state: {phase: prep_fire}
    vehicles:
      red: {like: m4, at: A2, attacking: true}
      blue: {like: m4, at: A1, heading: south, occupants: {commander: {exposed: true}}}
    dice: [3, 3, 5, 6, 1, 2, 5, 5]
    steps: |
      fire_ordnance(red.gun, blue, 10)
      expect stunned(blue)
  a sniper looks for an exposed crew:
    board: {grid: hex, size: 2 x 1}
    state: {phase: defensive_fire}
    vehicles: {red: {like: m4, at: A1, occupants: {commander: {exposed: true}}}}
    steps: end_phase()
    odds: {recalled(red): 1/36, stunned(red): 1/18}
