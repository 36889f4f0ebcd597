enums:
  Legs: [unspent, partly_spent, all_spent]

constants:
  crew_firepower: 1
  squad_firepower: 4
  single_man_firepower: 1
  hazardous_drm: -2

kinds:
  occupant:
    beneath: vehicle?                    # on foot in this vehicle's location
    mf: Legs = unspent                   # how much of this turn's movement is gone
    hazardous: bool = false              # Hazardous Movement, for this phase
    fired: bool = false                  # the unit's own firepower, in this turn
    fired_vehicle_weapon: bool = false   # in this turn

assumed:
  squad_firepower: it is printed on each squad's counter
  single_man_firepower: it depends on what kind of single man he is

rules:
  walking:
    text: A unit on foot may go to a vehicle's location in its own Movement Phase or Advance Phase.
    ruling: Without a board, distance is left to the players. Movement is only unspent, partly spent or all spent.
    script: |
      action walk_to(o: occupant, v: vehicle):
        for p in members(o):
          p.beneath = v
          if p.mf == unspent: p.mf = partly_spent
      forbid walk_to(o) as walks_on_foot when o.vehicle != none or o.transfer in [entering, loading, mounting]
        because "{o} is aboard a vehicle, or getting in"
      forbid walk_to(o) as walks_in_turn
        when not (own_phase(o.owner, movement) and o.mf != all_spent or own_phase(o.owner, advance))
        because "{o} may move only in its own Advance Phase, or its Movement Phase with movement left"
      forbid walk_to(o), enter(o), load(o) as walks_if_steady when o.pinned or o.broken
        because "{o} is pinned or broken"
      event spend_all_movement(o: occupant):
        for p in members(o): p.mf = all_spent
      after end_turn():
        for o in every occupant: o.mf = unspent

  fire_at_a_counter:
    cite: A7.3
    text: A unit on foot is attacked on the fire table like any infantry.
    script: |
      value on_foot_drm(o: occupant) = 0
      event fire_on_foot(o: occupant, firepower: number, tem: int = 0, drm: int = 0):
        if o.vehicle != none: fail "{o} is aboard {o.vehicle}: attack it with infantry_fire"
        if firepower >= 1 and count(members(o)) > 0:
          let total = roll 2d6 + tem + drm + on_foot_drm(first(members(o)))
          attack_people(members(o), firepower, total, no_armor)

  weapons_at_units_on_foot:
    cite: "5.43, 5.5, 5.6"
    text: A machine gun, autocannon or flamethrower may attack a unit on foot on the fire table.
    script: |
      action fire_weapon_at_unit_on_foot(
          w: weapon, target: occupant, tem: int in game.terrain_modifiers_in_use = 0):
        fire_on_foot(target, firepower_of(w), tem, fire_drm(w))
      forbid fire_weapon_at_unit_on_foot(w) when w.type in [cannon, mortar]
        because "{w} has to roll To Hit: use fire_ordnance_at_unit_on_foot"

  ordnance_at_units_on_foot:
    cite: "5.32"
    text: Ordnance may aim at a crew once it is out of its vehicle, as at any other unit on foot.
    ruling: Count the terrain in the To Hit number. A hit attacks on the fire table with the weapon's firepower.
    script: |
      action fire_ordnance_at_unit_on_foot(
          w: weapon, target: occupant, to_hit: int in game.to_hit_numbers_in_use = usual_to_hit):
        let total = roll 2d6 + to_hit_drm(w)
        say "To Hit: {total} against a number of {to_hit}"
        if total > to_hit: say "{w} misses {target}'s unit"
        else: fire_on_foot(target, firepower_of(w))
      forbid fire_ordnance_at_unit_on_foot(w) when w.type == flamethrower
        because "a flamethrower is not ordnance"

  small_arms_at_units_on_foot:
    cite: "5.1, 5.8"
    text: A unit may aim its own firepower at another unit on foot, in place of a vehicle.
    script: |
      action fire_small_arms_at_unit_on_foot(
          o: occupant, target: occupant, tem: int in game.terrain_modifiers_in_use = 0):
        for p in members(o): p.fired = true
        fire_on_foot(target, own_firepower(o), tem)
      forbid fire_small_arms_at_unit_on_foot(o, target) when same_unit(o, target)
        because "a unit cannot fire at itself"

  units_on_foot_as_targets:
    text: Fire at a unit on foot is aimed at one of its living people.
    script: |
      forbid fire_weapon_at_unit_on_foot(firer, target), fire_ordnance_at_unit_on_foot(firer, target),
          fire_small_arms_at_unit_on_foot(firer, target)
        when target.vehicle != none or not target.alive because "{target} is dead, or not on foot"

  hazardous_movement:
    cite: "5.5, 5.6, A4.62"
    text: >
      The roll for fire at a unit under Hazardous Movement is modified by {hazardous_drm}, in place of FFNAM,
      until the phase ends.
    script: |
      modify on_foot_drm(o) by hazardous_drm as caught_moving when o.hazardous
      after end_phase():
        for o in every occupant: o.hazardous = false

  small_arms:
    cite: "5.1"
    text: A unit may fire its own firepower once a turn. That of a vehicle-crew counter is {crew_firepower}.
    ruling: >
      Passengers may fire unless they are buttoned up. Halving for range, pins and the like is left to the
      players.
    script: |
      value own_firepower(o: occupant) -> int:
        if o.counter == vehicle_crew: return crew_firepower
        return single_man_firepower if is_single_man(o) else squad_firepower
      action fire_small_arms(
          o: occupant, target: vehicle, facing: Facing = front, tem: int in game.terrain_modifiers_in_use = 0,
          range: int in game.firing_ranges_in_use = 1, levels_above: int in game.firing_heights_in_use = 0):
        for p in members(o): p.fired = true
        name_target(target)
        infantry_fire(target, own_firepower(o), facing, range, levels_above, tem=tem)
      forbid fire_small_arms(o, target) when target == o.vehicle because "{o} is aboard {target}"
      forbid fire_small_arms(o), fire_small_arms_at_unit_on_foot(o)
        as shoots_in_turn when not fire_phase(o.owner) or o.fired or o.broken
        because "{o} is broken, has already fired, or may not fire in this phase"
      forbid fire_small_arms(o), fire_small_arms_at_unit_on_foot(o) as shoots_if_exposed
        when o.vehicle != none and o.role == passenger and o.vehicle.armored and not (o.exposed or o.rider)
        because "{o} is buttoned up"
      after end_turn():
        for o in every occupant: o.fired = false

  crew_firepower_inside:
    cite: "5.8"
    text: A crew has no firepower of its own until it is a counter outside its vehicle.
    script: |
      forbid fire_small_arms(o), fire_small_arms_at_unit_on_foot(o)
        when o.vehicle != none and o.role != passenger
        because "{o} has only the vehicle's weapons while inside it"

  crew_firepower_spent:
    cite: "5.8"
    text: >
      A crew that has fired a vehicle's weapon may not fire its own firepower in that turn. Mark it with
      a Prep Fire counter on its own turn, and a Final Fire counter on the other player's.
    script: |
      before fire_ordnance(w), fire_at_people(w),
          fire_ordnance_at_unit_on_foot(w), fire_weapon_at_unit_on_foot(w)
        when not hero_fires(w):
        crew_fires(w.vehicle)
      before overrun(v), fight_from(v) when not hero_fights_for_stunned_crew(v): crew_fires(v)
      event crew_fires(v: vehicle):
        for o in crew(v): o.fired_vehicle_weapon = true
      forbid fire_small_arms(o), fire_small_arms_at_unit_on_foot(o) when o.fired_vehicle_weapon
        because "{o} has fired a vehicle's weapon in this turn"
      after leave_vehicle(o) when o.fired_vehicle_weapon:
        if game.phasing == o.owner: say "mark {o}'s unit with a Prep Fire counter"
        else: say "mark {o}'s unit with a Final Fire counter"
      after end_turn():
        for o in every occupant: o.fired_vehicle_weapon = false

  close_combat_on_foot:
    cite: "5.8"
    text: A unit on foot may fight in Close Combat whatever it has fired. The players resolve the fight.
    script: |
      action fight_on_foot(o: occupant):
        say "{o}'s unit attacks in Close Combat with a firepower of {own_firepower(o)}"
      forbid fight_on_foot(o) when o.vehicle != none or o.broken or game.phase != close_combat
        because "only an unbroken unit on foot fights, and only in the Close Combat Phase"

examples:
  a unit walks in its own movement and advance phases:
    vehicles: {tank: {like: m4}, truck: {like: opel_blitz}}
    occupants: {fay: {}, gus: {unit: fay}, cowed: {pinned: true}, shaken: {broken: true}}
    steps: |
      expect refused walk_to(fay, tank) by walking
      skip_to(movement)
      expect refused walk_to(tank.driver, truck) by walking
      expect refused walk_to(cowed, tank) by walking
      expect refused walk_to(shaken, tank) by walking
      walk_to(fay, tank)
      expect gus.beneath == tank and gus.mf == partly_spent
      abandon(tank)
      expect refused walk_to(tank.driver, truck) by walking
      skip_to(advance)
      walk_to(tank.driver, truck)
      expect tank.gunner.beneath == truck and tank.gunner.mf == all_spent
  hazardous movement replaces FFNAM:
    occupants: {fay: {hazardous: true, transfer: unloading}}
    steps: expect on_foot_drm(fay) == -2
  a counter outside can be attacked by one firepower, but no less:
    occupants: {fay: {hazardous: true}}
    dice: [1, 1]
    steps: |
      fire_on_foot(fay, 1/2); fire_on_foot(fay, 1); fire_on_foot(fay, 36)
      expect not fay.alive
  a machine gun catches a crew that bails out, under the rules for firing:
    state: {phase: prep_fire}
    vehicles: {tank: {like: m4, occupants: {gunner: {plus_one: true}}}, foe: {like: pzkpfw_ivh}}
    steps: |
      let ann = foe.driver
      expect refused fire_weapon_at_unit_on_foot(tank.coax, ann) by units_on_foot_as_targets
      bail_out(ann)
      expect refused fire_weapon_at_unit_on_foot(tank.gun, ann) by weapons_at_units_on_foot
      expect refused fire_weapon_at_unit_on_foot(tank.aa_mg, ann) by weapons_that_need_an_open_hatch
      fire_weapon_at_unit_on_foot(tank.coax, ann, tem=1)
      expect tank.fired and tank.driver.fired_vehicle_weapon
    odds:                          # +1, +1 and -2 cancel, so a 2 is K/2, and a 3 to 6 is a morale check
      foe.driver.alive: 623/648
  a cannon has to hit a unit on foot first:
    state: {phase: prep_fire}
    vehicles: {tank: {like: m4, weapons: {gun: {firepower: 12}, flame: {type: flamethrower}}}}
    occupants: {fay: {owner: second_player}}
    dice: [3, 4, 3, 3, 1, 1]       # buttoned up, a 7 misses and a 6 hits
    steps: |
      expect refused fire_ordnance_at_unit_on_foot(flame, fay) by ordnance_at_units_on_foot
      repeat 2: fire_ordnance_at_unit_on_foot(tank.gun, fay, to_hit=7)
      expect not fay.alive and tank.fired
      expect refused fire_ordnance_at_unit_on_foot(tank.gun, fay) by units_on_foot_as_targets
  a unit's one shot may go at another unit on foot:
    state: {phase: movement}
    vehicles:
      track: {like: spw_251_1, occupants: {pat: {}}}
      tank: {like: m4, owner: second_player}
    dice: [1, 1]                   # 2 - 1 for FFNAM is 1KIA
    steps: |
      expect refused fire_small_arms(pat, track) by small_arms
      leave_vehicle(tank.driver); begin_transfer(tank.driver, abandoning)
      expect refused fire_small_arms_at_unit_on_foot(tank.driver, tank.gunner) by small_arms_at_units_on_foot
      expect refused fire_small_arms_at_unit_on_foot(track.driver, tank.driver) by crew_firepower_inside
      fire_small_arms_at_unit_on_foot(pat, tank.driver)
      expect survivors(tank) == 0 and track.fired_from
      expect refused fire_small_arms(pat, tank) by small_arms
  a squad upstairs fires down into an open top:
    state: {phase: prep_fire}
    vehicles: {track: {like: spw_251_1, starts_buttoned_up: true, owner: second_player}}
    occupants: {fay: {}}
    steps: fire_small_arms(fay, track, range=1, levels_above=2)
    odds: {knocked_out(track): 1/6, stunned(track): 0}
  a crew has one firepower, outside only and once a turn:
    state: {phase: movement}
    vehicles: {tank: {like: m4}, track: {like: spw_251_1, owner: second_player}}
    occupants: {fay: {}, sam: {counter: single_man}, shaken: {broken: true}}
    steps: |
      expect own_firepower(tank.driver) == 1 and own_firepower(fay) == 4 and own_firepower(sam) == 1
      expect refused fire_small_arms(tank.driver, track) by crew_firepower_inside
      abandon(tank); skip_to(defensive_fire)
      expect refused fire_small_arms(tank.driver, track) by small_arms
      next_phase()
      expect refused fire_small_arms(shaken, track) by small_arms
      fire_small_arms(tank.driver, track)
      expect refused fire_small_arms(tank.gunner, track) by small_arms
    odds: {stunned(track): 5/648}
  buttoned-up passengers cannot fire, but riders and those in a truck can:
    state: {phase: prep_fire}
    vehicles:
      tank: {weapons: {gun: {}}, occupants: {ann: {role: driver}, pat: {}, ray: {rider: true}}}
      truck: {armored: false, occupants: {tom: {}}}
      foe: {}
    steps: |
      expect refused fire_small_arms(pat, foe) by small_arms
      expect can fire_small_arms(ray, foe) and can fire_small_arms(tom, foe)
  a crew that fired its vehicle's gun has only close combat left that turn:
    state: {phase: prep_fire}
    vehicles: {tank: {like: m4}, foe: {}}
    steps: |
      fire_at_people(tank.coax, foe)
      bail_out(tank.driver)
      expect refused fire_small_arms(tank.driver, foe) by crew_firepower_spent
      expect refused fight_on_foot(tank.driver) by close_combat_on_foot
      skip_to(close_combat)
      fight_on_foot(tank.driver)
      skip_to(defensive_fire)
      expect can fire_small_arms(tank.driver, foe)
