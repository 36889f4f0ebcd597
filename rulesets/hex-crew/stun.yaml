constants:
  stun_penalty: 1

kinds:
  vehicle:
    hatch_barred: bool = false   # a one-man turret that has been stunned
  occupant:                      # the counter goes where the crew goes
    stunned: bool = false
    plus_one: bool = false

rules:
  stun_result:
    cite: "5.34"
    text: >
      A Stun marks the crew of an armored vehicle as stunned. The vehicle and its passengers button up at
      once, and it stops at no cost.
    ruling: A second Stun in the same turn adds nothing.
    script: |
      value stunned(v: vehicle) = any(o.stunned for o in crew(v))
      value can_be_stunned(v: vehicle) = v.armored and has_crew(v) and in_play(v) and not stunned(v)
      event stun(v: vehicle):
        if can_be_stunned(v): mark_stunned(v)
      event mark_stunned(v: vehicle):
        for o in crew(v): o.stunned = true
        say "the crew of {v} is stunned and buttoned up"
        set_hatches(v, false)
        halt(v)

  stun_from_failed_morale:
    cite: "5.34"
    text: An exposed crew with its normal CE modifier that fails a morale check is stunned, not broken.
    ruling: So is one that a KIA result on its passengers would break.
    script: |
      instead of break_unit(o, angle) when protected_crew(o, angle): stun(o.vehicle)

  stun_from_machine_guns:
    cite: "5.34"
    text: >
      A machine gun that rolls exactly its To Kill number stuns an armored vehicle, even a buttoned-up
      one.
    ruling: The Stun takes the place of immobilization or Shock.
    script: |
      instead of damage_from(margin, aspect, shot)
        when shot == bullets and margin == 0 and aspect != soft_skin:
        return stunning

  stun_from_rubble:
    cite: "5.34, B24.121"
    text: Falling rubble stuns the exposed crew of a closed top.
    ruling: Whatever else the rubble does is left to the players.
    script: |
      event falling_rubble(v: vehicle):
        if crew_exposed(v) and not v.open_topped: stun(v)

  stunned_vehicle:
    cite: "5.34"
    text: >
      For the rest of the turn a stunned vehicle may not fire, even in Close Combat, nor move, turn or
      spend movement points, nor expose its crew.
    ruling: Nor may its crew abandon it, or its passengers get on or off.
    script: |
      forbid any action(v: vehicle) as stunned_actions when stunned(v) because "the crew of {v} is stunned"
      forbid any action(w: weapon) as stunned_weapons when stunned(w.vehicle)
        because "the crew of {w.vehicle} is stunned"

  stunned_one_man_turret:
    cite: D1.322
    text: A one-man turret is never exposed again after a Stun.
    script: |
      after mark_stunned(v) when v.one_man_turret: v.hatch_barred = true
      forbid expose_crew(v) when v.hatch_barred because "a one-man turret stays shut after a Stun"

  stun_wears_off:
    cite: "5.34"
    text: >
      When the turn ends, the Stun counter is flipped to "+1". It stays with the crew for good, following
      it out of the vehicle and into any other that it mans.
    ruling: A crew that survives a wreck while stunned takes the counter with it. It never holds two.
    script: |
      value plus_one(v: vehicle) = any(o.plus_one for o in crew(v))
      after end_turn():
        for o in units_among([p for p in every occupant if p.stunned]):
          for p in members(o): p.stunned = false; p.plus_one = true
          say "{o}'s unit is no longer stunned, but now adds {stun_penalty} to its rolls"

  plus_one_rolls:
    cite: "5.34"
    text: >
      A crew under "+1" adds {stun_penalty} to its rolls To Hit, on the fire table, in Close Combat, in an
      overrun, for task and morale checks and for survival. Outside a vehicle the counter has no effect.
    script: |
      modify to_hit_drm(w), fire_drm(w) by stun_penalty when plus_one(w.vehicle) and not hero_fires(w)
      modify close_combat_drm(v), overrun_drm(v) by stun_penalty
        when plus_one(v) and not hero_fights_for_stunned_crew(v)
      modify check_drm(o), survival_drm(o) by stun_penalty when o.plus_one and is_crew(o)

examples:
  a stun buttons everyone up, stops the vehicle and lasts the turn:
    state: {phase: movement}
    vehicles:
      tank:
        in_motion: true
        weapons: {gun: {}}
        occupants: {ann: {role: commander, exposed: true}, pat: {}}
      foe: {}
    steps: |
      stun(tank)
      expect stunned(tank) and not ann.exposed and not pat.exposed and not tank.in_motion
      expect not can_move(tank) and not can_fire(tank) and not plus_one(tank)
      expect refused move(tank) by stunned_vehicle
      expect refused pivot(tank) by stunned_vehicle
      expect refused fire_ordnance(gun, foe) by stunned_vehicle
      skip_to(advance)
      expect refused expose_crew(tank) by stunned_vehicle
      next_phase()
      expect refused fight_from(tank) by stunned_vehicle
      next_phase()
      expect not stunned(tank) and plus_one(tank) and not pat.plus_one
      expect can_move(tank) and can_fire(tank) and buttoned_up(tank)
      end_turn(); skip_to(movement)
      expect can expose_crew(tank)
  a second stun in the same turn adds nothing:
    vehicles: {track: {like: spw_251_1}}
    steps: |
      stun(track); stun(track)
      end_turn()
      expect not recalled(track) and check_drm(track.driver) == 1
  only the crew of an armored vehicle can be stunned:
    vehicles:
      jeep: {armored: false, weapons: {mg: {}}, occupants: {joe: {role: driver}}}
      empty: {one_man_turret: true, weapons: {gun: {}}}
    steps: |
      stun(jeep); stun(empty)
      expect not stunned(jeep) and not recalled(empty) and not empty.hatch_barred
  a failed morale check stuns the crew but breaks its passengers:
    vehicles:
      track: {open_topped: true, weapons: {mg: {}}, occupants: {pat: {}, ann: {role: gunner}}}
    dice: [3, 3, 4, 5, 4, 4]       # a plain morale check: the crew rolls 9, the passengers 8
    steps: |
      infantry_fire(track, 8)
      expect stunned(track) and not ann.broken and pat.broken
  a machine gun stuns on exactly its To Kill number:
    vehicles: {tank: {like: pzkpfw_ivh, machine_gun_to_kill: 4}}
    steps: ordnance_hit(tank, bullets)
    odds: {stunned(tank): 1/12, knocked_out(tank): 1/12, tank.immobilized: 0, shocked(tank): 0}
  a machine gun immobilizes a truck on that number:
    steps: expect damage_from(0, soft_skin, bullets) == immobilizing
  rubble stuns only an exposed closed top:
    vehicles: {tank: {like: pzkpfw_ivh}, shut: {like: pzkpfw_ivh}, track: {like: spw_251_1}}
    steps: |
      set_hatches(tank, true)
      falling_rubble(tank); falling_rubble(shut); falling_rubble(track)
      expect stunned(tank) and not stunned(shut) and not stunned(track)
  a one-man turret never opens again:
    vehicles: {char: {like: b1_bis}}
    steps: |
      stun(char)
      end_turn(); end_turn(); skip_to(movement)
      expect refused expose_crew(char) by stunned_one_man_turret
  the +1 weighs on every kind of roll:
    vehicles: {track: {like: spw_251_1}}
    steps: |
      for penalty in 0..1:
        expect to_hit_drm(track.mg) == penalty and fire_drm(track.mg) == penalty
        expect close_combat_drm(track) == penalty and overrun_drm(track) == penalty
        expect check_drm(track.driver) == penalty and survival_drm(track.driver) == penalty
        stun(track); end_turn()
  under +1 a crew fails a morale check on its own morale:
    vehicles: {tank: {weapons: {gun: {}}, occupants: {ann: {role: commander, plus_one: true}}}}
    dice: [4, 4]
    steps: |
      morale_check(ann)
      expect stunned(tank)
  the +1 follows the crew to another vehicle:
    vehicles: {tank: {like: pzkpfw_ivh}, spare: {weapons: {main_gun: {}}}}
    steps: |
      let ann = tank.driver
      stun(tank)
      end_turn(); end_turn(); skip_to(movement)
      abandon(tank)
      expect ann.plus_one and check_drm(ann) == 0 and not plus_one(tank)
      skip_to(advance); walk_to(ann, spare)
      end_turn(); end_turn(); skip_to(movement)
      enter(ann, spare); fire_resolved()
      expect plus_one(spare) and check_drm(ann) == 1 and overrun_drm(spare) == 1
