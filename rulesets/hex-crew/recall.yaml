enums:
  RecallCause: [by_casualties, by_stun, by_disabled_gun]

kinds:
  vehicle:
    recalled: bool = false
    transport: bool = false        # built to carry passengers or to tow
  occupant:
    wounded: bool = false
    given_up: set of vehicle       # recalled vehicles that this crew left, and may not man again
    routed_from_under_recall: set of vehicle   # recalled vehicles that it left while they could still move

rules:
  recall_result:
    cite: "5.341"
    text: >
      A Recall is a Stun whose counter flips to "Recall; +1" when the turn ends. The crew then adds
      {stun_penalty} as after any Stun, and must take the vehicle off a friendly board edge by the cheapest
      route, in Motion.
    ruling: >
      Without a board, the route is announced and not enforced. A vehicle that is set up as recalled
      starts on the "+1" side, unless its crew is set up as stunned.
    script: |
      value recalled(v: vehicle) = v.recalled
      event recall(v: vehicle, cause: RecallCause = by_casualties):
        if has_crew(v) and in_play(v):
          v.recalled = true
          say "{v} is recalled"
          mark_stunned(v)
      before end_turn():
        for v in every vehicle:
          if recalled(v) and stunned(v) and not stuck(v):
            say "from next turn {v} must make for a friendly board edge by the cheapest route, in Motion"
      after set_up():
        for o in every occupant:
          if is_crew(o) and recalled(o.vehicle) and not o.stunned: o.plus_one = true

  recall_from_casualties:
    cite: "5.341"
    text: >
      An exposed crew with its normal CE modifier is recalled by a K or KIA result, or by an original
      {casualty_roll} on a morale check, in place of the usual loss.
    script: |
      instead of eliminate(o, angle), reduce(o, angle), suffer_casualties(o, angle)
        when protected_crew(o, angle) despite reduced_crew:
        recall(o.vehicle)

  recall_of_a_one_man_turret:
    cite: "5.341"
    text: A vehicle with a one-man turret is recalled by any Stun, unless its crew is a single man.
    script: |
      instead of stun(v) when v.one_man_turret and can_be_stunned(v) and not single_man_crew(v)
        despite second_stun:
        recall(v, by_stun)

  second_stun:
    cite: "5.342"
    text: An exposed crew that is stunned while under "+1" is recalled instead.
    ruling: A buttoned-up crew under "+1" is only stunned again.
    script: |
      instead of stun(v) when plus_one(v) and crew_exposed(v) and can_be_stunned(v): recall(v, by_stun)

  recall_for_a_disabled_gun:
    cite: "5.342, 3.7"
    text: >
      A vehicle is recalled when the last of its main and secondary armament is disabled, unless it is
      built to carry passengers or to tow.
    ruling: >
      The players roll for malfunction and repair, and record a weapon's loss with `disable`. This Recall
      begins with a Stun like any other, even in an unarmored vehicle.
    script: |
      event disable(w: weapon):
        let v = w.vehicle
        let guns_left = [other for other in v.weapons if other.armament != auxiliary and not other.disabled]
        w.disabled = true
        if guns_left == [w] and not v.transport: recall(v, by_disabled_gun)

  unloading_on_recall:
    cite: "5.341"
    text: >
      A recalled vehicle may stop, or stay stopped, to put down its passengers and riders, and must do so
      as soon as it can.
    ruling: Any still aboard as its Movement Phase ends are put down then, if they are able to get off.
    script: |
      before end_phase() when game.phase == movement:
        for v in every vehicle:
          if recalled(v) and count(passengers(v)) > 0:
            if can stop(v): stop(v)
            for o in units_among(passengers(v)):
              if can unload(o): unload(o)
      allow stop(v) when count(passengers(v)) > 0 despite keeps_moving
      forbid move(v), cross_building(v), pivot(v), overrun(v), exit_board(v)
        when recalled(v) and count(passengers(v)) > 0
        because "{v} is recalled, and must first put down its passengers"

  withdrawal:
    cite: "5.341"
    text: A recalled vehicle may not stop, and may not risk extra speed (ESB).
    ruling: >
      Nor may its crew abandon it while it can move, or take on passengers. If it has stood idle through its
      Movement Phase, it sets off as that ends. One that stopped to unload may wait for its next turn.
    script: |
      before end_phase() when game.phase == movement:
        for v in every vehicle:
          if recalled(v) and not moving_target(v) and can move(v): move(v)
      after pivot(v) when recalled(v): drive(v)
      forbid stop(v) as keeps_moving when recalled(v) because "{v} is recalled, and must stay in Motion"
      forbid push_speed(v) as no_extra_speed when recalled(v)
        because "a recalled vehicle may not risk extra speed"
      forbid abandon(v) as crew_withdraws when recalled(v) and not stuck(v)
        because "{v} is recalled, and its crew must drive it off the board"
      forbid load(o, v) as no_new_passengers when recalled(v) because "{v} is recalled"

  stuck_on_recall:
    cite: "5.341"
    text: >
      A recalled vehicle that is bogged or immobilized must be abandoned. Its crew need not leave the board,
      but may never man that vehicle again.
    ruling: >
      The crew gets out in its next Movement Phase in which it is able, and may not fire first so as to
      stay; until then it may fire in defense. It leaves as under 5.41, so it may wreck the vehicle or take
      weapons. A crew that routs from a vehicle that can still move may go back, and is then still
      recalled. The Recall lapses if another crew takes the vehicle over.
    script: |
      value must_abandon(v: vehicle) = recalled(v) and stuck(v) and has_crew(v)
      before end_phase() when game.phase == movement:
        for v in every vehicle:
          if must_abandon(v) and can abandon(v): abandon(v)
      after end_turn():
        for v in every vehicle:
          if must_abandon(v) and in_play(v):
            say "{v} is recalled and cannot move, so its crew must abandon it as soon as it may"
      forbid any action(w: weapon) as leaves_before_firing
        when must_abandon(w.vehicle) and game.phasing == w.vehicle.owner and game.phase in [prep_fire, movement]
        because "{w.vehicle} is recalled and cannot move, so its crew must abandon it"
      before leave_vehicle(o) when is_crew(o) and recalled(o.vehicle):
        for p in members(o):
          if stuck(o.vehicle): p.given_up += [o.vehicle]
          else: p.routed_from_under_recall += [o.vehicle]
      forbid enter(o, v) as no_return when v in o.given_up because "this crew left {v} under Recall"
      after take_over(o, v): v.recalled = v in o.routed_from_under_recall

  recall_kills_the_leader:
    cite: "5.341"
    text: A Recall eliminates the vehicle's armor leader. An inexperienced crew stays inexperienced.
    ruling: A leader who is listed alone stands for the crew as well, which lives on without his morale.
    script: |
      after recall(v) when recalled(v) and in_play(v):
        for o in armor_leaders(v):
          if count(crew(v)) > 1: kill(o)
          else:
            o.leader_morale = none
            say "the crew of {v} loses its armor leader"

  single_man_stunned:
    cite: "5.343"
    text: A Stun also wounds a single man who is serving as a crew, whatever the vehicle.
    ruling: What a wound does is left to the players.
    script: |
      value single_man_crew(v: vehicle) = has_crew(v) and all(is_single_man(o) for o in crew(v))
      before stun(v) when single_man_crew(v) and can_be_stunned(v):
        for o in crew(v):
          o.wounded = true
          say "{o} is wounded"

  single_man_recalled:
    cite: "5.343"
    text: >
      A Recall eliminates a single man who is serving as a crew, unless it comes of a disabled gun, or of
      a Stun in a one-man turret.
    ruling: The turret alone never recalls him, so the second exception matters only for a second Stun.
    script: |
      value spares_single_man(v: vehicle, cause: RecallCause) = cause == by_disabled_gun
        or cause == by_stun and v.one_man_turret
      after recall(v, cause) when recalled(v) and single_man_crew(v) and not spares_single_man(v, cause):
        for o in crew(v): kill(o)

examples:
  a recall is a stun, and then a +1:
    vehicles: {track: {like: spw_251_1}}
    steps: |
      recall(track)
      expect recalled(track) and stunned(track) and buttoned_up(track) and not can_move(track)
      end_turn()
      expect recalled(track) and not stunned(track) and plus_one(track) and can_move(track)
  a K, a KIA and a casualty check each recall the crew and kill nobody:
    vehicles: {one: {like: spw_251_1}, two: {like: spw_251_1}, three: {like: spw_251_1}}
    dice: [1, 1, 1, 1, 3, 3, 6, 6]
    steps: |
      infantry_fire(one, 16); infantry_fire(two, 24); infantry_fire(three, 8)
      for v in every vehicle:
        expect recalled(v) and survivors(v) == 2 and not crew_broken(v)
  a KIA that falls on the passengers only stuns the crew:
    vehicles:
      track: {open_topped: true, weapons: {mg: {}}, occupants: {ann: {role: gunner}, pat: {}}}
    dice: [1, 1, 2]
    steps: |
      infantry_fire(track, 24)
      expect not pat.alive and stunned(track) and not recalled(track)
  a stun recalls a one-man turret:
    vehicles:
      char: {like: b1_bis}
      tank: {like: pzkpfw_ivh}
      worn:
        one_man_turret: true
        weapons: {gun: {}}
        occupants: {ann: {role: gunner, plus_one: true, exposed: true}}
    steps: |
      stun(char); stun(tank); stun(worn)
      expect recalled(char) and stunned(char) and not recalled(tank) and recalled(worn)
  a second stun recalls only an exposed crew:
    vehicles: {open: {like: pzkpfw_ivh}, shut: {like: pzkpfw_ivh}}
    steps: |
      stun(open); stun(shut)
      end_turn(); end_turn(); skip_to(movement)
      expose_crew(open)
      stun(open); stun(shut)
      expect recalled(open) and stunned(shut) and not recalled(shut)
  losing the last gun recalls a vehicle, unless it is a transport:
    vehicles: {char: {like: b1_bis}, track: {like: spw_251_1}}
    steps: |
      disable(char.gun); disable(track.mg)
      expect not recalled(char) and not recalled(track) and not can_fire(track)
      disable(char.hull_gun)
      expect recalled(char)
      end_turn(); disable(char.gun); disable(char.coax)
      expect not stunned(char)
  a vehicle set up as recalled is already under +1, unless still stunned:
    vehicles:
      tank: {like: m4, recalled: true}
      fresh: {recalled: true, weapons: {gun: {}}, occupants: {ann: {role: driver, stunned: true}}}
    steps: expect plus_one(tank) and not plus_one(fresh)
  a recalled vehicle drives off without stopping:
    state: {phase: movement}
    vehicles: {tank: {like: pzkpfw_ivh, recalled: true}}
    occupants: {fay: {beneath: tank}}
    steps: |
      expect refused load(fay, tank) by withdrawal
      expect refused abandon(tank) by withdrawal
      move(tank)
      expect refused stop(tank) by withdrawal
      expect refused push_speed(tank) by withdrawal
      exit_board(tank)
      expect tank.off_board
  a recalled vehicle first stops to unload:
    state: {phase: movement}
    vehicles:
      tank:
        recalled: true
        in_motion: true
        weapons: {gun: {}}
        occupants: {ann: {role: driver}, ray: {rider: true}}
    steps: |
      expect refused move(tank) by unloading_on_recall
      stop(tank); unload(ray)
      expect can move(tank)
  passengers and riders are put down in the first movement phase after the stun:
    state: {phase: movement}
    vehicles:
      track: {like: spw_251_1, occupants: {pat: {}, ray: {rider: true}}}
      rolling: {like: spw_251_1, recalled: true, in_motion: true, occupants: {pia: {}}}
      sound: {like: spw_251_1, occupants: {pam: {}}}
    steps: |
      expect refused pivot(rolling) by unloading_on_recall
      recall(track); next_phase()
      expect pia.beneath == rolling and on_foot_drm(pia) == 0 and not rolling.in_motion
      end_turn(); end_turn()
      expect passengers(track) == [pat, ray]
      end_turn()
      expect pat.vehicle == none and ray.vehicle == none and track.in_motion and pam.vehicle == sound
  a recalled vehicle ends its own movement phase in Motion:
    state: {phase: movement}
    vehicles:
      idle: {like: m4, recalled: true}
      turning: {like: idle}
      foe: {like: idle, owner: second_player}
      sound: {like: m4}
    steps: |
      pivot(turning); next_phase()
      expect [v for v in every vehicle if v.in_motion] == [idle, turning]
  a crew that routed may go back to a vehicle that can move, and is still recalled:
    vehicles: {tank: {like: m4, recalled: true}}
    steps: |
      let ann = tank.driver
      break_unit(ann); end_turn(); rally_unit(ann); end_turn(); skip_to(movement)
      enter(ann, tank); fire_resolved()
      expect is_crew(ann) and recalled(tank)
  a recalled vehicle that cannot move is abandoned for good:
    state: {phase: prep_fire}
    vehicles: {tank: {like: pzkpfw_ivh, recalled: true, bogged: true}, foe: {}}
    occupants: {fay: {beneath: tank}}
    steps: |
      expect refused fire_ordnance(tank.gun, foe) by stuck_on_recall
      next_phase()
      expect has_crew(tank)
      expect refused fire_ordnance(tank.gun, foe) by stuck_on_recall
      next_phase()
      expect abandoned(tank) and survivors(tank) == 5 and on_foot_drm(tank.driver) == 0
      end_turn(); end_turn(); skip_to(movement)
      expect refused enter(tank.driver, tank) by stuck_on_recall
      enter(fay, tank); fire_resolved()
      expect has_crew(tank) and not recalled(tank)
  immobilized in the turn of its recall, a crew sits out the stun and then leaves:
    vehicles: {char: {like: b1_bis, to_kill: 7}}
    dice: [3, 4]                   # immobilized, with no task check for a stunned crew
    steps: |
      stun(char); hit(char)
      end_turn(); end_turn()
      expect has_crew(char) and not can_move(char)
      end_turn()
      expect abandoned(char) and recalled(char) and survivors(char) == 4
  until its own turn comes, a stuck and recalled crew fights on:
    state: {phase: movement, phasing: second_player}
    vehicles: {tank: {like: pzkpfw_ivh, recalled: true, immobilized: true}, foe: {}}
    steps: |
      expect can fire_ordnance(tank.gun, foe)
      end_turn()
      expect has_crew(tank)
  a recall kills the armor leader, and a stun does not:
    vehicles:
      tank: {weapons: {gun: {}}, occupants: {ann: {role: driver}, lee: {role: commander, leader_morale: 9}}}
    steps: |
      stun(tank)
      expect lee.alive
      recall(tank)
      expect not lee.alive and ann.alive and crew_morale(tank) == 8
  a crew listed as its leader alone outlives him:
    vehicles: {tank: {weapons: {gun: {}}, occupants: {lee: {role: commander, leader_morale: 10}}}}
    steps: |
      recall(tank); end_turn()
      expect can_move(tank) and crew_morale(tank) == 8
  one person listed alone is a crew, and not a single man:
    vehicles: {char: {one_man_turret: true, weapons: {gun: {}}, occupants: {ann: {role: commander}}}}
    steps: |
      stun(char)
      expect recalled(char) and ann.alive and not ann.wounded
  a recall does not cure inexperience:
    vehicles: {tank: {weapons: {gun: {}}, occupants: {ann: {role: commander, inexperienced: true}}}}
    steps: |
      recall(tank)
      expect ann.alive and crew_morale(tank) == 6
  a stun wounds a single man, and does not recall his one-man turret:
    vehicles:
      tank: {weapons: {gun: {}}, occupants: {sam: {role: commander, counter: single_man}}}
      char: {like: tank, one_man_turret: true}
      crewed: {like: pzkpfw_ivh}
    steps: |
      stun(tank); stun(char); stun(crewed)
      expect tank.sam.wounded and stunned(tank) and not crewed.driver.wounded
      expect char.sam.wounded and char.sam.alive and stunned(char) and not recalled(char)
  a recall kills a single man, unless it is for a disabled gun:
    vehicles:
      tank: {weapons: {gun: {}}, occupants: {sam: {role: commander, counter: single_man}}}
      toothless: {like: tank}
    steps: |
      recall(tank); disable(toothless.gun)
      expect not tank.sam.alive and abandoned(tank)
      expect toothless.sam.alive and not toothless.sam.wounded and recalled(toothless)
  a second stun recalls an exposed single man, who survives it only in a one-man turret:
    vehicles:
      tank:
        weapons: {gun: {}}
        occupants: {sam: {role: commander, counter: single_man, plus_one: true, exposed: true}}
      char: {like: tank, one_man_turret: true}
      sniped: {like: char}
    dice: [1]
    steps: |
      stun(tank); stun(char); sniper(sniped)
      expect recalled(char) and char.sam.alive and char.sam.wounded
      expect not tank.sam.alive and not sniped.sam.alive
