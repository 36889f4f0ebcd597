enums:
  Armament: [primary, secondary, auxiliary]
  Mount: [in_turret, coaxial, bow, anti_aircraft]
  WeaponType: [cannon, autocannon, machine_gun, flamethrower, mortar]

constants:
  buttoned_up_to_hit: 1
  pinned_to_hit: 2
  usual_to_hit: 7

kinds:
  game:                            # the numbers that the actions for firing take
    to_hit_numbers_in_use: list of int = 0..20
    terrain_modifiers_in_use: list of int = -3..8
    firing_ranges_in_use: list of int = 0..16
    firing_heights_in_use: list of int = 0..4   # levels above the target; 0 serves for fire from below too
    overrun_firepowers_in_use: list of number = [halves / 2 for halves in 1..100]
  vehicle:
    fired: bool = false            # in this turn
  weapon:
    armament: Armament = primary   # primary is the main armament (MA)
    mount: Mount = in_turret
    type: WeaponType = cannon
    firepower: int = 4             # on the fire table, for a weapon that can use it
    malfunctioned: bool = false
    disabled: bool = false

assumed:
  usual_to_hit: the To Hit tables are outside these rules, so give each shot its number
  firepower: weapon figures are on the counters, not in the rules

change:
  rules:
    firepower:
      text: >
        A vehicle is fit to fire if its crew is able to act, and its main armament works and can be
        served with the hatches as they are.
      script: |
        value working(w: weapon) = not w.malfunctioned and not w.disabled
        value servable(w: weapon) = working(w) and not shut_in(w) and not turret_empty(w)
        value can_fire(v: vehicle) = under_control(v)
          and any(servable(w) for w in v.weapons if w.armament == primary)

rules:
  firing:
    cite: "5.8"
    text: >
      A crew may fire every working weapon of its vehicle: in Prep Fire, Movement or Advancing Fire on its
      own turn, and in Movement or Defensive Fire on the other player's.
    ruling: >
      Outside a battle, rate of fire, line of sight and the choice between Prep Fire and moving are left to the players.
    script: |
      value fire_phase(player: Player) = game.phase in (
        [prep_fire, movement, advancing_fire] if game.phasing == player else [movement, defensive_fire])
      forbid any action(w: weapon) as fires_in_turn when not fire_phase(w.vehicle.owner)
        because "{w.vehicle} may not fire in this phase"
      forbid any action(w: weapon) as fires_if_working when not working(w) because "{w} is out of action"
      forbid fire_ordnance(w, target), fire_at_people(w, target) as fires_at_others
        when target == w.vehicle or not in_play(target) because "{target} is not a target"
      before fire_ordnance(w, target), fire_at_people(w, target):
        w.vehicle.fired = true
        name_target(target)
      before fire_weapon_at_unit_on_foot(w), fire_ordnance_at_unit_on_foot(w): w.vehicle.fired = true
      after end_turn():
        for v in every vehicle: v.fired = false; v.fired_from = false

  ordnance:
    text: A weapon fired as ordnance hits a vehicle on a modified roll of two dice no higher than its To Hit number.
    ruling: >
      A gun's hit strikes the hull with solid shot, which makes no attack of its own on the people aboard. For a
      turret hit or high explosive, use `ordnance_hit`. Set `plunging_from_above` for an air burst, or when the
      firer's height exceeds the range. A machine gun that hits an unarmored target attacks it on the fire table's
      vehicle line.
    script: |
      value to_hit_drm(w: weapon) = 0
      action fire_ordnance(
          w: weapon, target: vehicle, to_hit: int in game.to_hit_numbers_in_use = usual_to_hit,
          facing: Facing = front, plunging_from_above: bool = false):
        let total = roll 2d6 + to_hit_drm(w)
        say "To Hit: {total} against a number of {to_hit}"
        let angle = angle_of_fire(target, facing, air_burst=plunging_from_above)
        if total > to_hit: say "{w} misses {target}"
        elif w.type == mortar: mortar_bomb_hits_vehicle(w, target, angle, facing, plunging_from_above)
        elif w.type == machine_gun:
          if not treated_as_unarmored(target, angle): ordnance_hit(target, bullets, angle=angle)
          elif firepower_of(w) >= 1: attack_soft_vehicle(target, firepower_of(w), roll 2d6 + fire_drm(w))
        elif angle == from_above: ordnance_hit(target, angle=angle)
        else: hit(target, facing)
      forbid fire_ordnance(w) when w.type == flamethrower because "a flamethrower is not ordnance"

  mortars_fire_indirectly:
    cite: "5.311, 5.5"
    text: >
      A mortar's hit is indirect fire with high explosive. Its firepower attacks an unarmored target, and anyone
      vulnerable aboard any target, on the fire table.
    ruling: >
      Against armor it first makes a To Kill roll. The bomb falls on top, so it counts as a turret hit. Whatever
      weighs on the crew's aim counts To Hit, and not once the bomb has landed.
    script: |
      event mortar_bomb_hits_vehicle(w: weapon, target: vehicle, angle: Angle,
                                     facing_that_the_bomb_strikes: Facing = front, bursts_in_the_air: bool = false):
        if not treated_as_unarmored(target, angle):
          ordnance_hit(target, high_explosive, turret, angle, direct=false)
        if in_play(target):
          infantry_fire(target, firepower_of(w), facing_that_the_bomb_strikes,
                        air_burst=bursts_in_the_air or angle == from_above)

  fire_on_the_table:
    text: A machine gun, autocannon or flamethrower attacks the people aboard a vehicle on the fire table.
    ruling: Range and height decide how fire reaches an open top. They do not change the firepower.
    script: |
      value fire_drm(w: weapon) = 0
      value firepower_of(w: weapon) -> number: return w.firepower
      action fire_at_people(
          w: weapon, target: vehicle, facing: Facing = front, tem: int in game.terrain_modifiers_in_use = 0,
          range: int in game.firing_ranges_in_use = 1, levels_above: int in game.firing_heights_in_use = 0):
        infantry_fire(target, firepower_of(w), facing, range, levels_above, tem=tem, drm=fire_drm(w))

  no_ordnance_at_crews:
    cite: "5.32"
    text: Ordnance may aim at a vehicle, but never at its exposed crew.
    script: |
      forbid fire_at_people(w) when w.type in [cannon, mortar]
        because "ordnance may aim at a vehicle, but not at its crew"

  overruns:
    text: A moving vehicle may overrun a unit on foot, with the firepower that the players work out.
    ruling: It needs no weapon to do so, but only those that the crew can use add to the firepower.
    script: |
      value overrun_drm(v: vehicle) = 0
      action overrun(v: vehicle, target: occupant, firepower: number in game.overrun_firepowers_in_use):
        drive(v)
        v.fired = true
        fire_on_foot(target, firepower, drm=overrun_drm(v))
      forbid overrun(v, target) when target.vehicle != none or target.transfer in [entering, loading, mounting]
        because "{target} is aboard a vehicle, or will be before {v} moves"

  vehicle_close_combat:
    text: >
      A crew may attack from its vehicle in Close Combat, if it has a weapon that it can use. The players
      look up the roll.
    script: |
      value close_combat_drm(v: vehicle) = 0
      action fight_from(v: vehicle):
        let total = roll 2d6 + close_combat_drm(v)
        v.fired = true
        say "{v} attacks in Close Combat with a final roll of {total}"
      forbid fight_from(v) when game.phase != close_combat or not armed(v)
        because "only an armed vehicle fights, and only in the Close Combat Phase"
      forbid fight_from(v) when armed(v)
        and not any(servable(w) or working(w) and hero_fires(w) for w in v.weapons)
        because "{v} has no working weapon that can be used with its hatches as they are"

  firing_buttoned_up:
    cite: "5.2"
    text: >
      A buttoned-up closed top adds {buttoned_up_to_hit} to its To Hit roll with main or secondary armament.
    script: |
      value aims_buttoned_up(w: weapon) = buttoned_up(w.vehicle) and not w.vehicle.open_topped
        and w.armament in [primary, secondary]
      modify to_hit_drm(w) by buttoned_up_to_hit when aims_buttoned_up(w)

  interdiction:
    cite: "5.2, A10.532"
    text: >
      A weapon that takes a penalty for being buttoned up, or for the "+1" counter, cannot interdict routing
      units. So a buttoned-up tank can still interdict with its coaxial and bow machine guns.
    ruling: The other limits on interdiction, such as range and halved firepower, are left to the players.
    script: |
      value may_interdict(w: weapon) = under_control(w.vehicle) and servable(w)
        and not aims_buttoned_up(w) and not plus_one(w.vehicle)

  weapons_that_need_an_open_hatch:
    cite: "5.3"
    text: >
      A closed top must be exposed to use its anti-aircraft machine gun. An open top must be exposed to
      use anything but a machine gun or flamethrower in the bow.
    script: |
      value needs_open_hatch(w: weapon) -> bool:
        if w.vehicle.open_topped: return not (w.mount == bow and w.type in [machine_gun, flamethrower])
        return w.mount == anti_aircraft
      value shut_in(w: weapon) = buttoned_up(w.vehicle) and needs_open_hatch(w)
      forbid any action(w: weapon) when shut_in(w) because "the crew must be exposed to use {w}"

  hero_rider:
    cite: "5.3, 5.34"
    text: >
      A hero may fire the anti-aircraft machine gun of the vehicle that he rides on, if it is a buttoned-up
      closed top, or if its crew is stunned.
    ruling: >
      The shot is the hero's own, so nothing that weighs on the crew's aim weighs on his. He cannot take it
      while broken.
    script: |
      value hero_fires(w: weapon) = w.mount == anti_aircraft and w.type == machine_gun
        and (stunned(w.vehicle) or buttoned_up(w.vehicle) and not w.vehicle.open_topped)
        and any(o.rider and o.counter == hero and not o.broken for o in passengers(w.vehicle))
      allow fire_at_people(w), fire_ordnance(w),
          fire_weapon_at_unit_on_foot(w), fire_ordnance_at_unit_on_foot(w)
        when hero_fires(w) despite weapons_that_need_an_open_hatch, stunned_weapons

  hero_rider_in_close_combat:
    cite: "5.34"
    text: A hero may use that gun in Close Combat too, while the crew is stunned.
    script: |
      value hero_fights_for_stunned_crew(v: vehicle) = stunned(v)
        and any(working(w) and hero_fires(w) for w in v.weapons)
      allow fight_from(v) when hero_fights_for_stunned_crew(v) despite stunned_actions

  one_man_turret_fire:
    cite: D1.322
    text: While the man in a one-man turret is exposed, nobody fires its main armament or coaxial gun.
    script: |
      value turret_empty(w: weapon) = w.vehicle.one_man_turret and crew_exposed(w.vehicle)
        and (w.armament == primary or w.mount == coaxial)
      forbid any action(w: weapon) when turret_empty(w)
        because "the one man in the turret cannot fire {w} while he is exposed"

  firing_pinned:
    cite: A7.82
    text: >
      A pinned crew that cannot button up halves its machine guns' firepower, and adds {pinned_to_hit} To Hit.
    ruling: The crew of an unarmored vehicle suffers this as an open top's does.
    script: |
      value pinned_in_the_open(v: vehicle) = (v.open_topped or not v.armored)
        and any(o.pinned for o in crew(v))
      modify to_hit_drm(w) by pinned_to_hit when pinned_in_the_open(w.vehicle) and not hero_fires(w)
      instead of firepower_of(w)
        when w.type == machine_gun and pinned_in_the_open(w.vehicle) and not hero_fires(w):
        return usual() / 2

examples:
  each player has his phases for firing:
    vehicles: {tank: {like: pzkpfw_ivh}, foe: {like: t34_m41, owner: second_player}}
    steps: |
      expect refused fire_ordnance(tank.gun, foe) by firing
      repeat 8:
        expect (can fire_ordnance(tank.gun, foe)) == (game.phase in [prep_fire, movement, advancing_fire])
        expect (can fire_ordnance(foe.gun, tank)) == (game.phase in [movement, defensive_fire])
        next_phase()
  a crew may fire all its weapons:
    state: {phase: prep_fire}
    vehicles: {tank: {like: pzkpfw_ivh}, foe: {like: t34_m41}}
    dice: [6, 6]
    steps: |
      fire_ordnance(tank.gun, foe); fire_at_people(tank.coax, foe); fire_at_people(tank.bow_mg, foe)
      expect tank.fired and foe.targeted
      end_turn()
      expect not tank.fired
  a weapon must work, and needs a target:
    state: {phase: prep_fire}
    vehicles:
      tank:
        weapons: {jammed: {malfunctioned: true}, gone: {disabled: true}, mg: {like: bow_machine_gun}}
        occupants: {ann: {role: gunner}}
      foe: {like: t34_m41}
      hulk: {loss: wrecked}
    steps: |
      expect not can_fire(tank)
      expect refused fire_ordnance(jammed, foe) by firing
      expect refused fire_ordnance(gone, foe) by firing
      expect refused fire_at_people(mg, tank) by firing
      expect refused fire_at_people(mg, hulk) by firing
  buttoned up, a 6 hits on a To Hit number of 7 and a 7 misses:
    state: {phase: prep_fire}
    vehicles: {tank: {like: pzkpfw_ivh}, foe: {like: t34_m41}}
    dice: [3, 4, 3, 3, 1, 1]
    steps: |
      fire_ordnance(tank.gun, foe, to_hit=7)
      expect not knocked_out(foe)
      fire_ordnance(tank.gun, foe, to_hit=7)
      expect knocked_out(foe)
  only a closed top's main and secondary armament suffer for buttoning up:
    vehicles: {char: {like: b1_bis}, tank: {like: m4}, track: {like: spw_251_1, starts_buttoned_up: true}}
    steps: |
      expect to_hit_drm(char.gun) == 1 and to_hit_drm(char.hull_gun) == 1
      expect to_hit_drm(char.coax) == 0 and to_hit_drm(track.mg) == 0
      set_hatches(tank, true)
      expect to_hit_drm(tank.gun) == 0
  a machine gun fired as ordnance makes its own To Kill roll:
    state: {phase: prep_fire}
    vehicles: {tank: {like: pzkpfw_ib}, foe: {like: t34_m41, machine_gun_to_kill: 4}}
    dice: [1, 1, 2, 2]
    steps: |
      fire_ordnance(tank.mg, foe)
      expect stunned(foe) and not knocked_out(foe)
  a shot that plunges into an open top meets no armor:
    state: {phase: prep_fire}
    vehicles:
      gun_car: {open_topped: true, weapons: {gun: {}}, occupants: {ann: {role: gunner}}}
      track: {like: spw_251_1, to_kill: 3, unarmored_to_kill: 7}
      level: {like: track}
      tank: {like: m4, to_kill: 3, unarmored_to_kill: 7}
    steps: |
      fire_ordnance(gun_car.gun, track, to_hit=12, plunging_from_above=true)
      fire_ordnance(gun_car.gun, level, to_hit=12)
      fire_ordnance(gun_car.gun, tank, to_hit=12, plunging_from_above=true)
    odds: {knocked_out(track): 5/12, knocked_out(level): 1/36, knocked_out(tank): 1/36}
  a mortar may wreck or shock a sitting tank, but does not test its crew's nerve:
    state: {phase: prep_fire}
    vehicles:
      carrier: {open_topped: true, weapons: {tube: {type: mortar}}, occupants: {ann: {role: gunner}}}
      lame: {like: t34_m41, immobilized: true, to_kill: 6}
    steps: fire_ordnance(tube, lame, to_hit=12)
    odds: {knocked_out(lame): 5/18, shocked(lame): 11/36, abandoned(lame): 0}
  against no armor a mortar uses the fire table's kill number:
    state: {phase: prep_fire}
    vehicles:
      carrier:
        open_topped: true
        weapons: {tube: {type: mortar, firepower: 1}}
        occupants: {ann: {role: gunner}}
      truck: {like: opel_blitz}
      track: {like: spw_251_1}
    steps: |
      fire_ordnance(tube, truck, to_hit=12)
      fire_ordnance(tube, track, to_hit=12, plunging_from_above=true)
    odds: {knocked_out(truck): 1/36, track.immobilized: 1/18}
  a shaken or green crew aims a mortar badly, but its bomb is as strong as any:
    state: {phase: prep_fire}
    vehicles:
      carrier:
        open_topped: true
        weapons: {tube: {type: mortar, firepower: 4}}
        occupants: {ann: {role: gunner, plus_one: true, inexperienced: true}}
      truck: {like: opel_blitz}
    steps: fire_ordnance(tube, truck, to_hit=8)
    odds: {knocked_out(truck): 5/72}   # 6 or less to hit, and then 4 or less
  a mortar bomb attacks whoever is vulnerable in a vehicle that it spares:
    state: {phase: prep_fire}
    vehicles:
      carrier: {open_topped: true, weapons: {tube: {type: mortar, firepower: 8}}, occupants: {ann: {role: gunner}}}
      truck: {like: opel_blitz, occupants: {pat: {}}}
      shut: {like: spw_251_1, starts_buttoned_up: true}
      tank: {like: m4, occupants: {commander: {exposed: true}}}
    dice: [1, 1, 4, 4, 5, 5,           # a morale check
           1, 1, 4, 4, 5, 5,           # 8 + 2 - 1 is a pin check
           1, 1, 5, 5, 3, 3, 5, 5]     # the armor holds, and 6 + 2 is a morale check
    steps: |
      fire_ordnance(tube, truck); fire_ordnance(tube, shut, plunging_from_above=true); fire_ordnance(tube, tank)
      expect pat.broken and shut.driver.pinned and stunned(tank)
  a machine gun's hit on a truck is worth its firepower:
    state: {phase: prep_fire}
    vehicles: {track: {like: spw_251_1}, truck: {like: opel_blitz}}
    steps: fire_ordnance(track.mg, truck, to_hit=12)
    odds: {knocked_out(truck): 1/6, truck.immobilized: 1/9}
  a machine gun reaches a shut open top from above, or from its own hex:
    state: {phase: prep_fire}
    vehicles:
      tank: {like: pzkpfw_ivh}
      far: {like: spw_251_1, starts_buttoned_up: true}
      below: {like: far}
      near: {like: far}
    dice: [3, 3, 4, 5, 2, 2, 4, 5]   # 6 + 0, and then 4 + 2, is a plain morale check, and 9 fails it
    steps: |
      fire_at_people(tank.coax, far, range=3, levels_above=3)
      fire_at_people(tank.coax, below, range=1, levels_above=3)
      fire_at_people(tank.coax, near, range=0)
      expect can_move(far) and crew_broken(below) and not stunned(below) and stunned(near)
  a cannon cannot aim at an exposed crew, but a machine gun can:
    state: {phase: prep_fire}
    vehicles: {tank: {like: pzkpfw_ivh}, track: {like: spw_251_1}}
    steps: |
      expect refused fire_at_people(tank.gun, track) by no_ordnance_at_crews
      expect can fire_ordnance(tank.gun, track)
      fire_at_people(tank.coax, track)
    odds: {stunned(track): 25/432}
  a buttoned-up open top has only its bow machine gun and flamethrower:
    state: {phase: prep_fire}
    vehicles:
      carrier:
        open_topped: true
        starts_buttoned_up: true
        weapons:
          gun: {mount: bow}
          mg: {like: bow_machine_gun}
          coax: {like: coaxial_machine_gun}
          flame: {type: flamethrower, mount: bow, armament: secondary}
        occupants: {ann: {role: gunner}}
      foe: {}
    steps: |
      expect not can_fire(carrier) and can fire_at_people(mg, foe) and can fire_at_people(flame, foe)
      expect refused fire_ordnance(gun, foe) by weapons_that_need_an_open_hatch
      expect refused fire_at_people(coax, foe) by weapons_that_need_an_open_hatch
      expect refused fire_ordnance(flame, foe) by ordnance
      set_hatches(carrier, true)
      expect can_fire(carrier) and can fire_ordnance(gun, foe)
  a closed top must open up to use its anti-aircraft gun:
    state: {phase: prep_fire}
    vehicles: {tank: {like: m4}, truck: {like: opel_blitz}}
    steps: |
      expect refused fire_at_people(tank.aa_mg, truck) by weapons_that_need_an_open_hatch
      set_hatches(tank, true)
      expect can fire_at_people(tank.aa_mg, truck)
  buttoned up, only the machine guns interdict, and after a stun nothing does:
    vehicles: {tank: {like: m4}}
    steps: |
      expect [w for w in tank.weapons if may_interdict(w)] == [tank.coax, tank.bow_mg]
      set_hatches(tank, true)
      expect all(may_interdict(w) for w in tank.weapons)
      stun(tank)
      expect not may_interdict(tank.coax)
      end_turn()
      expect not may_interdict(tank.coax)
  a hero rider fires the anti-aircraft gun of a stunned tank:
    state: {phase: prep_fire}
    vehicles:
      tank:
        weapons: {aa: {like: anti_aircraft_machine_gun}, coax: {like: coaxial_machine_gun}}
        occupants:
          ann: {role: commander, plus_one: true}
          hal: {rider: true, counter: hero}
          ray: {rider: true}
      foe: {}
    steps: |
      stun(tank)
      fire_at_people(aa, foe)
      expect fire_drm(aa) == 0 and not ann.fired_vehicle_weapon
      expect refused fire_at_people(coax, foe) by stunned_vehicle
      kill(hal)
      expect refused fire_at_people(aa, foe) by stunned_vehicle
  on an open top the hero has the gun only while the crew is stunned:
    state: {phase: prep_fire}
    vehicles:
      track:
        like: spw_251_1
        starts_buttoned_up: true
        occupants: {hal: {rider: true, counter: hero}}
      foe: {}
    occupants: {fay: {}}
    steps: |
      expect refused fire_at_people(track.mg, foe) by weapons_that_need_an_open_hatch
      pin(track.driver); stun(track)
      expect can fire_at_people(track.mg, foe) and can fire_ordnance(track.mg, foe)
      expect can fire_weapon_at_unit_on_foot(track.mg, fay)
      expect firepower_of(track.mg) == 4 and to_hit_drm(track.mg) == 0
      break_unit(hal)
      expect refused fire_at_people(track.mg, foe) by stunned_vehicle
  a hero fights from a stunned tank, for as long as its anti-aircraft gun works:
    state: {phase: close_combat}
    vehicles:
      tank: {like: m4, occupants: {driver: {plus_one: true}, hal: {rider: true, counter: hero}}}
    steps: |
      stun(tank); fight_from(tank)
      expect close_combat_drm(tank) == 0 and not tank.driver.fired_vehicle_weapon
      disable(tank.aa_mg)
      expect refused fight_from(tank) by stunned_vehicle
  an exposed one-man turret fires only its hull weapons:
    state: {phase: prep_fire}
    vehicles: {char: {like: b1_bis}, foe: {}}
    steps: |
      expect can_fire(char)
      set_hatches(char, true)
      expect not can_fire(char) and can fire_ordnance(char.hull_gun, foe)
      expect refused fire_ordnance(char.gun, foe) by one_man_turret_fire
      expect refused fire_at_people(char.coax, foe) by one_man_turret_fire
  a pinned open top shoots badly:
    vehicles: {track: {like: spw_251_1}, tank: {like: pzkpfw_ivh}}
    steps: |
      track.mg.firepower = 3
      expect firepower_of(track.mg) == 3 and to_hit_drm(track.mg) == 0
      pin(track.driver); pin(tank.driver)
      expect firepower_of(track.mg) == 3/2 and to_hit_drm(track.mg) == 2
      expect firepower_of(tank.coax) == 4 and to_hit_drm(tank.gun) == 1
  an overrun attacks a unit on foot:
    state: {phase: movement}
    vehicles: {tank: {like: pzkpfw_ivh}, track: {like: spw_251_1}}
    occupants: {fay: {owner: second_player}}
    dice: [1, 1]
    steps: |
      expect refused overrun(tank, track.driver, 8) by overruns
      overrun(tank, fay, 8)
      expect not fay.alive and tank.moved and tank.fired
  a unit that is getting aboard cannot be overrun:
    state: {phase: movement}
    vehicles: {track: {like: spw_251_1}}
    occupants: {fay: {beneath: track}}
    steps: |
      load(fay, track)
      expect refused overrun(track, fay, 8) by overruns
  fire takes only the figures that the game uses:
    state: {phase: movement, terrain_modifiers_in_use: [0, 2]}
    vehicles: {tank: {like: pzkpfw_ivh}, foe: {like: spw_251_1}}
    occupants: {fay: {}}
    steps: |
      expect can fire_at_people(tank.coax, foe, tem=2) and not can fire_at_people(tank.coax, foe, tem=1)
      expect can overrun(tank, fay, 7.5) and not can overrun(tank, fay, 0)
  a vehicle fights in the close combat phase:
    vehicles: {tank: {like: pzkpfw_ivh}, truck: {like: opel_blitz}}
    steps: |
      expect refused fight_from(tank) by vehicle_close_combat
      skip_to(close_combat)
      expect refused fight_from(truck) by vehicle_close_combat
      fight_from(tank)
      expect tank.fired
  close combat takes a weapon that can be used:
    state: {phase: close_combat}
    vehicles:
      roof_gun: {weapons: {aa: {like: anti_aircraft_machine_gun}}, occupants: {ann: {role: gunner}}}
      shut_in: {like: roof_gun, open_topped: true, starts_buttoned_up: true}
      jammed: {weapons: {gun: {malfunctioned: true}}, occupants: {ann: {role: gunner}}}
      bow_gun: {like: shut_in, weapons: {mg: {like: bow_machine_gun}}}
      ridden: {like: roof_gun, occupants: {hal: {rider: true, counter: hero}}}
    steps: |
      for v in [roof_gun, shut_in, jammed]:
        expect refused fight_from(v) by vehicle_close_combat
      set_hatches(shut_in, true)
      expect can fight_from(shut_in) and can fight_from(bow_gun) and can fight_from(ridden)
