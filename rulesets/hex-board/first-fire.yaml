constants:
  residual_share: 1/2

kinds:
  game:
    vehicle_drawing_fire: vehicle?     # while the defender answers one step of its move
    unit_drawing_fire: occupant?       # the same, for a unit on foot
    residual_attacking: bool = false
  weapon:
    residual_in: place?                # where it has left Residual FP, in this phase

assumed:
  residual_share: How much Residual FP an attack leaves is outside these rules.

rules:
  hex_board_first_fire:
    cite: "5.43"
    text: >
      Each time that a vehicle or a unit enters a hex in its Movement Phase, enemies who see it there may fire at
      it, and at nothing else. A weapon that does has had its shot for the turn.
    script: |
      event draw_first_fire(p: place, v: vehicle?, o: occupant?):
        game.vehicle_drawing_fire = v; game.unit_drawing_fire = o
        for enemy in in_acting_order([each for each in every vehicle if could_first_fire(each, p)]):
          vehicle_acts_in_battle(enemy, battle_actions_in_a_phase(enemy))
        for enemy in units_on_foot():
          if enemy.owner != game.phasing and not enemy.broken and small_arms_reach(enemy, p):
            person_acts_in_battle(enemy, 1)
        game.vehicle_drawing_fire = none; game.unit_drawing_fire = none
      value could_first_fire(v: vehicle, p: place) = v.owner != game.phasing and in_sight(v.at, p)
        and under_control(v) and not captured(v)
        and (any(not w.fired_in_battle_turn for w in v.weapons) or count(passengers(v)) > 0)
      after enter_place(v, p) when game.phase == movement and in_play(v):
        suffer_residual_fire(v)
        if in_play(v): draw_first_fire(p, v, none)
        if fire_pending(): fire_resolved()
      value first_fire_is_open() = game.vehicle_drawing_fire != none or game.unit_drawing_fire != none
      allow fire_ordnance(), fire_at_people(), fire_ordnance_at_unit_on_foot(), fire_weapon_at_unit_on_foot(),
          fire_small_arms(), fire_small_arms_at_unit_on_foot()
        when first_fire_is_open() despite nobody_fires_in_battle_movement
      forbid fire_ordnance(firer, target), fire_at_people(firer, target), fire_small_arms(firer, target)
        when first_fire_is_open() and target != game.vehicle_drawing_fire because "{target} is not drawing fire"
      forbid fire_ordnance_at_unit_on_foot(firer, target), fire_weapon_at_unit_on_foot(firer, target),
          fire_small_arms_at_unit_on_foot(firer, target)
        when first_fire_is_open() and target != game.unit_drawing_fire because "{target} is not drawing fire"
      # This binds a house rule's own attacks too.
      instead of infantry_fire(v) when first_fire_is_open() and v != game.vehicle_drawing_fire:
        say "{v} is not drawing fire, so the attack has no effect"

  hex_board_getting_in_and_out:
    cite: "5.43"
    text: >
      A unit that gets in or out draws First Fire, at itself and at the vehicle, once it has said all that it does.
      Only then is it aboard.
    ruling: The vehicle does not drive on until that fire is over, which ends its part in the phase.
    script: |
      after vehicle_acts_in_battle(), person_acts_in_battle()
        when game.phase == movement and not first_fire_is_open() and fire_pending():
        fire_resolved()
      before fire_resolved() when game.phase == movement:
        for o in units_on_foot():
          if o.transfer != staying: draw_fire_on_foot(o, o.beneath)
      event draw_fire_on_foot(o: occupant, v: vehicle?):
        suffer_residual_fire_on_foot(o)
        if count(members(o)) > 0: draw_first_fire(place_of(o), v, first(members(o)))
      forbid move(v), pivot(v), overrun(v), exit_board(v)
        when any(o.transfer != staying and o.beneath == v for o in every occupant)
        because "people are getting on or off {v}"

  hex_board_caught_walking:
    cite: A4.6
    text: First Fire at a unit that is walking is modified by {ffnam_drm} (FFNAM), until the unit is pinned.
    script: |
      modify on_foot_drm(o) by ffnam_drm as caught_moving when o == game.unit_drawing_fire and not o.pinned

  hex_board_residual_fire:
    cite: "5.6"
    text: >
      A weapon's First Fire on the fire table leaves {residual_share} of its firepower in the hex, until the phase
      ends. The strongest there attacks whoever then enters the hex, or gets in or out in it. That includes the
      survivors of a wreck, unless that same fire destroyed their vehicle.
    script: |
      after fire_at_people(w, target) when first_fire_is_open(): w.residual_in = target.at
      after fire_weapon_at_unit_on_foot(w, target) when first_fire_is_open(): w.residual_in = place_of(target)
      value residual_firepower(p: place) = max(
        [0] + [floor(w.firepower * residual_share) for w in every weapon if w.residual_in == p])
      event suffer_residual_fire(v: vehicle):
        if residual_firepower(v.at) > 0:
          say "{v} drives into the Residual FP that earlier fire has left"
          game.residual_attacking = true
          infantry_fire(v, residual_firepower(v.at), tem=cover_at(v.at))
          game.residual_attacking = false
      event suffer_residual_fire_on_foot(o: occupant):
        if residual_firepower(place_of(o)) > 0:
          say "{o} is in the Residual FP that earlier fire has left"
          residual_fire(o, residual_firepower(place_of(o)), game.residual_attacking, cover_at(place_of(o)))
      after bail_out(o): suffer_residual_fire_on_foot(o)
      after end_phase() when game.phase == defensive_fire:
        for w in every weapon: w.residual_in = none

examples:
  a tank is caught as it crosses a gap, and the gun has had its shot:
    board:
      grid: hex
      rows: |
        . . .
        w . w
        - . -
      key: {w: woods}
    state: {phase: movement}
    vehicles: {red: {like: m4, at: A1, attacking: true}, blue: {like: m4, at: B3}}
    players: {blues: {controls: [blue], plays: [fire_ordnance when w.armament == primary]}}
    dice: [3, 3, 1, 1]
    steps: |
      expect refused fire_ordnance(blue.gun, red) by nobody_fires_in_battle_movement
      move_to(red, C1)
      expect red.at == B1 and knocked_out(red) and blue.gun.fired_in_battle_turn
  only what moves draws fire, and its hatches stay as they are until that is over:
    board: {grid: hex, size: 1 x 3}
    state: {phase: movement, vehicle_drawing_fire: red}
    vehicles:
      red: {like: m4, at: A2, attacking: true, occupants: {commander: {exposed: true}}}
      pink: {like: spw_251_1, at: A1, attacking: true}
      blue: {like: m4, at: A3}
    occupants: {ann: {home: pink}}
    players: {reds: {controls: [red, pink, ann], may: []}}
    dice: [6, 6]
    steps: |
      expect refused fire_at_people(blue.coax, pink) by hex_board_first_fire
      expect refused fire_weapon_at_unit_on_foot(blue.coax, ann) by hex_board_first_fire
      infantry_fire(pink, 36); fire_at_people(blue.coax, red, rear)
      expect refused button_up(red) by hatches_under_fire
      fire_resolved()
      expect can button_up(red)
  a crew that is pinned as it climbs in stays outside:
    board: {grid: hex, size: 1 x 2}
    state: {phase: movement}
    vehicles: {red: {at: A1, attacking: true, weapons: {gun: {}}}, blue: {at: A2}}
    occupants: {ann: {home: red}, bob: {home: blue}}
    players:
      reds: {controls: [red, ann], plays: [enter]}
      blues: {controls: [blue, bob], plays: [fire_small_arms_at_unit_on_foot]}
    dice: [4, 4, 5, 5]
    steps: |
      person_acts_in_battle(ann, 1)
      expect ann.pinned and abandoned(red)
  passengers draw fire as they get off, and their vehicle waits:
    board: {grid: hex, size: 1 x 3}
    state: {phase: movement}
    vehicles: {red: {like: spw_251_1, at: A1, attacking: true, occupants: {pat: {}}}, blue: {like: m4, at: A3}}
    players: {blues: {controls: [blue], plays: [fire_weapon_at_unit_on_foot when w.mount == coaxial]}}
    dice: [1, 1]
    steps: |
      unload(pat)
      expect refused move(red) by hex_board_getting_in_and_out
      end_phase()
      expect not pat.alive
  Residual FP attacks the next to come that way, until the phase ends:
    board: {grid: hex, size: 1 x 4}
    state: {phase: movement}
    vehicles: {red: {like: opel_blitz, at: A1, attacking: true}, blue: {like: m4, at: A4}}
    occupants: {ann: {home: red}}
    players:
      reds: {controls: [red, ann], may: []}
      blues: {controls: [blue], plays: [fire_weapon_at_unit_on_foot when w.mount == coaxial]}
    dice: [6, 6, 1, 2]
    steps: |
      walk(ann, A2); move_to(red, A3)
      expect red.at == A2 and knocked_out(red) and residual_firepower(A2) == 2
      end_phase()
      expect residual_firepower(A2) == 0
  survivors are attacked by Residual FP that was already there:
    board: {grid: hex, size: 1 x 3}
    state: {phase: movement}
    vehicles:
      red: {like: m4, at: A1, attacking: true}
      blue: {like: m4, at: A3, weapons: {coax: {residual_in: A1}}}
    dice: [1, 2, 1, 1]
    steps: |
      destroy(red)
      expect survivors(red) == 0
  but not by the Residual FP that destroyed their vehicle:
    board: {grid: hex, size: 1 x 3}
    state: {phase: movement}
    vehicles:
      red: {like: opel_blitz, at: A1, attacking: true, occupants: {pat: {}}}
      blue: {like: m4, at: A3, weapons: {coax: {residual_in: A2}}}
    players: {blues: {controls: [blue], may: []}}
    dice: [1, 2, 1, 2]
    steps: |
      move_to(red, A2)
      expect knocked_out(red) and pat.alive and place_of(pat) == A2
