constants:
  battle_moving_target_drm: 2
  battle_advancing_fire_drm: 2
  battle_motion_fire_drm: 2
  battle_overrun_firepower: 4

kinds:
  game:
    battle_facing_struck: Facing = front   # by the shot that is being taken
  occupant:
    got_out_in_battle_turn: bool = false   # by choice
  weapon:
    fired_in_battle_turn: bool = false

assumed:
  battle_to_hit_table: The To Hit tables are outside these rules.
  battle_thin_armor: The armor figures are on the counters, and the To Kill tables are outside these rules.
  battle_moving_target_drm: The To Hit modifiers are outside these rules.
  battle_advancing_fire_drm: The To Hit modifiers are outside these rules.
  battle_motion_fire_drm: The To Hit modifiers are outside these rules.
  battle_overrun_firepower: The rules for overruns are outside these rules.

tables:
  battle_to_hit_table:
    text: The To Hit number at each range.
    takes: {hexes: int}
    gives: int
    key: hexes
    rows:
      <=2: 10
      3-6: 9
      7+: 7
  battle_thin_armor:
    text: What the side that is struck adds to the To Kill number.
    takes: {facing: Facing}
    gives: int
    key: facing
    rows:
      front: 0
      side: 2
      else: 3

rules:
  battle_rate_of_fire:
    text: >
      Each weapon fires once in each player's turn. In the Movement Phase the mover waits for Advancing Fire, and
      without a board the defender waits for Defensive Fire.
    script: |
      after fire_ordnance(w), fire_at_people(w), fire_ordnance_at_unit_on_foot(w), fire_weapon_at_unit_on_foot(w):
        w.fired_in_battle_turn = true
      forbid fire_ordnance(w), fire_at_people(w), fire_ordnance_at_unit_on_foot(w), fire_weapon_at_unit_on_foot(w)
        when w.fired_in_battle_turn because "{w} has already fired in this turn"
      forbid fire_ordnance(), fire_at_people(), fire_ordnance_at_unit_on_foot(), fire_weapon_at_unit_on_foot(),
          fire_small_arms(), fire_small_arms_at_unit_on_foot()
        as nobody_fires_in_battle_movement
        when game.phase == movement because "that shot has to wait until the Movement Phase is over"
      after end_turn():
        for w in every weapon: w.fired_in_battle_turn = false

  battle_fire_at_those_getting_out:
    cite: "5.43"
    text: >
      Defensive Fire at a unit that chose to get out of a vehicle in this turn is modified by {ffnam_drm} (FFNAM),
      until the unit is pinned.
    ruling: >
      That stands for the fire that it would draw as it moved. A unit that gets in is aboard before the defender
      fires, and so draws none.
    script: |
      after begin_transfer(o, transfer) when transfer in [abandoning, unloading]:
        for p in members(o): p.got_out_in_battle_turn = true
      modify on_foot_drm(o) by ffnam_drm as caught_moving
        when o.got_out_in_battle_turn and game.phase == defensive_fire and not o.pinned
      after end_turn():
        for o in every occupant: o.got_out_in_battle_turn = false

  battle_targets:
    text: Nobody attacks their own side.
    script: |
      forbid fire_ordnance(w, target), fire_at_people(w, target) when target.owner == w.vehicle.owner
        because "{target} is a friend"
      forbid fire_ordnance_at_unit_on_foot(w, target), fire_weapon_at_unit_on_foot(w, target)
        when target.owner == w.vehicle.owner because "{target} is a friend"
      forbid fire_small_arms(o, target) when target.owner == o.owner because "{target} is a friend"
      forbid fire_small_arms_at_unit_on_foot(o, target) when target.owner == o.owner because "{target} is a friend"
      forbid overrun(v, target) when target.owner == v.owner because "{target} is a friend"

  battle_cease_fire:
    text: Nobody fires again once a shot has decided the battle.
    script: |
      after fire_ordnance(), fire_at_people(), fire_small_arms() when battle_is_decided():
        game.battle_cease_fire = true
      forbid fire_ordnance(), fire_at_people(), fire_ordnance_at_unit_on_foot(), fire_weapon_at_unit_on_foot(),
          fire_small_arms(), fire_small_arms_at_unit_on_foot(), overrun()
        when game.battle_cease_fire because "the battle is decided"

  battle_to_hit_numbers:
    text: >
      The To Hit number is that of the range, less the target's terrain modifier. Take off
      {battle_moving_target_drm} more for a vehicle that is in Motion, or has driven in this turn.
    ruling: A pivot is not enough to make a moving target.
    script: |
      value battle_to_hit(v: vehicle, target: vehicle) = max(0,
        battle_to_hit_table(battle_range(v, target)) - battle_terrain_around_vehicle(target)
        - (battle_moving_target_drm if target.in_motion or target.drove_in_battle_turn else 0))
      forbid fire_ordnance(w, target, to_hit) when to_hit != battle_to_hit(w.vehicle, target)
        because "the To Hit number is {battle_to_hit(w.vehicle, target)}"
      value battle_to_hit_unit_on_foot(v: vehicle, target: occupant) = max(0,
        battle_to_hit_table(battle_range_to_unit(v, target)) - battle_terrain_around_unit(target))
      forbid fire_ordnance_at_unit_on_foot(w, target, to_hit)
        when to_hit != battle_to_hit_unit_on_foot(w.vehicle, target)
        because "the To Hit number is {battle_to_hit_unit_on_foot(w.vehicle, target)}"

  battle_hasty_fire:
    text: >
      A vehicle's weapons add {battle_advancing_fire_drm} to their rolls in Advancing Fire, and
      {battle_motion_fire_drm} while it is in Motion.
    script: |
      modify to_hit_drm(w), fire_drm(w) by battle_advancing_fire_drm when game.phase == advancing_fire
      modify to_hit_drm(w), fire_drm(w) by battle_motion_fire_drm when w.vehicle.in_motion

  battle_sides_struck:
    text: A shot strikes the side of its target that the firer can see. The side and rear are easier to pierce.
    ruling: That does not help a machine gun, nor a shot at a target that counts as unarmored.
    script: |
      forbid fire_ordnance(w, target, to_hit, facing) when facing != battle_facing(w.vehicle, target)
        because "{w.vehicle} sees the {battle_facing(w.vehicle, target)} of {target}"
      forbid fire_at_people(w, target, facing) when facing != battle_facing(w.vehicle, target)
        because "{w.vehicle} sees the {battle_facing(w.vehicle, target)} of {target}"
      forbid fire_small_arms(o, target, facing) when facing != battle_facing_seen_by_unit(o, target)
        because "{o} sees the {battle_facing_seen_by_unit(o, target)} of {target}"
      before fire_ordnance(w, target, to_hit, facing): game.battle_facing_struck = facing
      modify to_kill_number(v, shot, angle) by battle_thin_armor(game.battle_facing_struck)
        when shot != bullets and not treated_as_unarmored(v, angle)
      after fire_ordnance(): game.battle_facing_struck = front

  battle_lie_of_the_land:
    text: With no board the ground is level, and a unit on foot is in the open beside its vehicle.
    script: |
      value battle_terrain_around_vehicle(v: vehicle) = v.battle_terrain
      value battle_terrain_around_unit(o: occupant) = 0
      value battle_range_to_unit(v: vehicle, o: occupant) = battle_range(v, o.home)
      value battle_facing_seen_by_unit(o: occupant, target: vehicle) = battle_facing(o.home, target)
      value battle_height_of_vehicle_over(v: vehicle, target: vehicle) = 0
      value battle_height_of_unit_over(o: occupant, target: vehicle) = 0
      value battle_shot_comes_from_above(w: weapon, target: vehicle) = false

  battle_ground:
    text: A shot takes the true range and height, and the target's terrain modifier.
    script: |
      forbid fire_at_people(w, target, facing, tem), fire_small_arms(w, target, facing, tem)
        when tem != battle_terrain_around_vehicle(target)
        because "the terrain modifier is {battle_terrain_around_vehicle(target)}"
      forbid fire_weapon_at_unit_on_foot(firer, target, tem), fire_small_arms_at_unit_on_foot(firer, target, tem)
        when tem != battle_terrain_around_unit(target)
        because "the terrain modifier is {battle_terrain_around_unit(target)}"
      forbid fire_at_people(w, target, facing, tem, range) when range != battle_range(w.vehicle, target)
        because "the range is {battle_range(w.vehicle, target)}"
      forbid fire_small_arms(o, target, facing, tem, range) when range != battle_range_to_unit(target, o)
        because "the range is {battle_range_to_unit(target, o)}"
      forbid fire_at_people(w, target, facing, tem, range, levels_above)
        when levels_above != battle_height_of_vehicle_over(w.vehicle, target)
        because "the height above {target} is {battle_height_of_vehicle_over(w.vehicle, target)}"
      forbid fire_small_arms(o, target, facing, tem, range, levels_above)
        when levels_above != battle_height_of_unit_over(o, target)
        because "the height above {target} is {battle_height_of_unit_over(o, target)}"
      forbid fire_ordnance(w, target, to_hit, facing, plunging_from_above)
        when plunging_from_above != battle_shot_comes_from_above(w, target)
        because "the ground decides whether a shot comes from above"

  battle_overruns:
    text: >
      A vehicle overruns a unit within a range of {battle_closest_hexes}, with a firepower of
      {battle_overrun_firepower}. That is all its fire for the turn.
    script: |
      forbid overrun(v, target) when battle_range_to_unit(v, target) > battle_closest_hexes
        because "{target} is too far off"
      forbid overrun(v, target, firepower) when firepower != battle_overrun_firepower
        because "an overrun has a firepower of {battle_overrun_firepower}"
      after overrun(v):
        for w in v.weapons: w.fired_in_battle_turn = true

examples:
  a gun fires once a turn, and not while anyone is moving:
    state: {phase: prep_fire}
    vehicles: {red: {like: m4}, blue: {like: m4}}
    dice: [6, 6]
    steps: |
      fire_ordnance(red.gun, blue)
      expect refused fire_ordnance(red.gun, blue) by battle_rate_of_fire
      end_phase()
      expect refused fire_ordnance(blue.gun, red) by battle_rate_of_fire
      end_turn(); skip_to(defensive_fire)
      expect can fire_ordnance(red.gun, blue)
  a gunner does not pick the number, the side struck or the angle:
    state: {phase: prep_fire}
    vehicles: {red: {like: m4}, blue: {like: m4, battle_terrain: 1, battle_advance: 6, in_motion: true}}
    occupants: {bob: {home: blue}}
    steps: |
      expect refused fire_ordnance(red.gun, blue, 12) by battle_to_hit_numbers
      expect refused fire_ordnance(red.gun, blue, 6, rear) by battle_sides_struck
      expect refused fire_ordnance(red.gun, blue, 6, front, true) by battle_ground
      expect refused fire_ordnance_at_unit_on_foot(red.gun, bob, 12) by battle_to_hit_numbers
      expect can fire_ordnance(red.gun, blue, 6) and can fire_ordnance_at_unit_on_foot(red.gun, bob, 9)
  nor the terrain, the range or the height:
    state: {phase: prep_fire}
    vehicles: {red: {like: m4}, blue: {like: spw_251_1}}
    occupants: {ann: {home: red}, bob: {home: blue}}
    steps: |
      expect can fire_at_people(red.coax, blue, range=12) and can fire_small_arms(ann, blue, range=12)
      expect refused fire_at_people(red.coax, blue, tem=-3, range=12) by battle_ground
      expect refused fire_at_people(red.coax, blue, range=0) by battle_ground
      expect refused fire_at_people(red.coax, blue, range=12, levels_above=4) by battle_ground
      expect refused fire_at_people(red.coax, blue, rear, range=12) by battle_sides_struck
      expect refused fire_small_arms(ann, blue, range=0) by battle_ground
      expect refused fire_small_arms(ann, blue, rear, range=12) by battle_sides_struck
      expect refused fire_small_arms_at_unit_on_foot(ann, bob, -3) by battle_ground
  nobody fires on a friend:
    state: {phase: prep_fire}
    vehicles: {red: {like: m4}, pink: {like: m4}}
    occupants: {ann: {home: red}, bob: {home: pink}}
    players: {reds: {controls: [red, pink]}}
    steps: |
      expect refused fire_ordnance(red.gun, pink) by battle_targets
      expect refused fire_weapon_at_unit_on_foot(red.coax, bob) by battle_targets
      expect refused fire_small_arms(ann, pink) by battle_targets
      expect refused fire_small_arms_at_unit_on_foot(ann, bob) by battle_targets
      expect refused overrun(red, bob, 4) by battle_targets
  the winner does not go on shooting at the beaten crew:
    state: {phase: prep_fire}
    vehicles: {red: {like: m4}, blue: {like: m4}}
    dice: [1, 1, 3, 3, 1, 1]
    steps: |
      fire_ordnance(red.gun, blue)
      expect refused fire_weapon_at_unit_on_foot(red.coax, blue.driver) by battle_cease_fire
  a pivot in cover does not make a moving target:
    state: {phase: movement}
    vehicles: {red: {like: m4, battle_terrain: 1}, blue: {like: m4, battle_flanking: red, battle_flank: side}}
    steps: |
      pivot(red)
      expect battle_to_hit(blue, red) == 6
  fire on the move is wild:
    state: {phase: movement}
    vehicles: {red: {like: m4}, blue: {like: m4}}
    steps: |
      close_the_range(red, blue); skip_to(advancing_fire)
      expect to_hit_drm(red.gun) == 5 and fire_drm(red.coax) == 4
  the side and the rear are easier to pierce:
    state: {phase: prep_fire}
    vehicles:
      red: {like: m4, battle_flanking: blue, battle_flank: side}
      pink: {like: m4, battle_flanking: navy, battle_flank: rear}
      rose: {like: m4}
      blue: {}
      navy: {}
      teal: {}
    players: {reds: {controls: [red, pink, rose]}, blues: {controls: [blue, navy, teal]}}
    dice: [1, 1, 4, 4, 1, 1, 4, 5, 1, 1, 4, 5]
    steps: |
      fire_ordnance(red.gun, blue, facing=side)
      fire_ordnance(pink.gun, navy, facing=rear)
      fire_ordnance(rose.gun, teal)
      expect knocked_out(blue) and knocked_out(navy) and can_move(teal)
  an overrun is made from close by, at a fixed strength:
    state: {phase: movement}
    vehicles: {red: {like: m4}, blue: {}}
    occupants: {bob: {home: blue}}
    dice: [6, 6]
    steps: |
      expect refused overrun(red, bob, 4) by battle_overruns
      red.battle_advance = 11
      expect refused overrun(red, bob, 50) by battle_overruns
      overrun(red, bob, 4); skip_to(advancing_fire)
      expect refused fire_ordnance(red.gun, blue, 10) by battle_rate_of_fire
  thin armor does nothing for a machine gun, or against a truck:
    state: {phase: prep_fire}
    vehicles:
      red: {like: m4, battle_flanking: blue, battle_flank: rear}
      pink: {like: m4, battle_flanking: truck, battle_flank: rear}
      blue: {like: m4}
      truck: {like: opel_blitz}
    players: {reds: {controls: [red, pink]}, blues: {controls: [blue, truck]}}
    dice: [1, 1, 1, 1, 1, 1, 5, 6]
    steps: |
      fire_ordnance(red.coax, blue, facing=rear); fire_ordnance(pink.gun, truck, facing=rear)
      expect stunned(blue) and truck.immobilized and not knocked_out(truck)
  those who get out are caught moving by that turn's Defensive Fire:
    state: {phase: movement}
    vehicles: {red: {like: m4}, track: {like: spw_251_1, occupants: {pat: {}}}, blue: {like: m4}}
    players: {reds: {controls: [red, track]}}
    steps: |
      abandon(red); unload(pat); move(track); end_phase()
      expect on_foot_drm(red.gunner) == -1 and on_foot_drm(pat) == -1
      pin(pat)
      expect on_foot_drm(pat) == 0
      end_turn(); skip_to(defensive_fire)
      expect on_foot_drm(red.gunner) == 0
