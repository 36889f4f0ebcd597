constants:
  casualty_roll: 12

kinds:
  occupant:
    pinned: bool = false
    broken: bool = false

rules:
  task_checks:
    cite: A10.3
    text: A unit passes a task check on a modified roll of two dice no higher than its morale.
    script: |
      value check_drm(o: occupant) = 0
      event task_check(o: occupant) -> bool:
        let total = roll 2d6 + check_drm(o)
        let morale = morale_of(o)
        say "task check: {total} against a morale of {morale}"
        return total <= morale

  morale_under_fire:
    cite: A10.3, A7.8
    text: >
      A unit fails a morale check on a modified roll of two dice above its morale, and is pinned if it rolls its
      morale exactly. Failure breaks it, or reduces it if it is already broken.
    ruling: A broken unit checks against the same morale as before.
    script: |
      event morale_check(o: occupant, penalty: int = 0, angle: Angle = against_armor):
        let original = roll 2d6
        let total = original + penalty + check_drm(o)
        let morale = morale_of(o)
        say "morale check: {total} against a morale of {morale}"
        if original == casualty_roll: suffer_casualties(o, angle)
        elif total > morale:
          if o.broken: reduce(o, angle)
          else: break_unit(o, angle)
        elif total == morale: pin(o)
        else: say "{o}'s unit passes its morale check"

  casualty_check:
    cite: A10.3
    text: A morale check that shows {casualty_roll} before its modifiers both reduces the unit and breaks it.
    script: |
      event suffer_casualties(o: occupant, angle: Angle):
        reduce(o, angle)
        break_unit(o, angle)

  pinning:
    cite: A7.8
    text: A unit that fails a pin check is pinned until the end of the turn.
    ruling: A broken unit is never pinned, and neither it nor a pinned one rolls the check.
    script: |
      event pin_check(o: occupant):
        if steady(o) and not task_check(o): pin(o)
      event pin(o: occupant):
        if steady(o):
          for p in members(o): p.pinned = true
          say "{o}'s unit is pinned"
      after end_turn():
        for o in every occupant:
          if o.pinned:
            o.pinned = false
            if o.vehicle != none: match_hatches(o.vehicle)

  breaking:
    cite: A10.3
    text: A broken unit is out of good order until it rallies.
    ruling: Without a board, the rally roll is left to the players, who record a success with `rally_unit`.
    script: |
      value good_order(o: occupant) = o.alive and not o.broken
      value steady(o: occupant) = good_order(o) and not o.pinned
      event break_unit(o: occupant, angle: Angle = no_armor):
        for p in members(o): p.broken = true; p.pinned = false
        if count(members(o)) > 0: say "{o}'s unit breaks"
      event rally_unit(o: occupant):
        for p in members(o): p.broken = false

  losses:
    cite: A7.3
    text: A reduced unit loses half its strength. An eliminated one loses all.
    ruling: Half the people die, rounded up, starting from the last listed.
    script: |
      event reduce(o: occupant, angle: Angle = no_armor):
        let people = members(o)
        for n in floor(count(people) / 2) + 1..count(people): kill(people[n])
      event eliminate(o: occupant, angle: Angle = no_armor): wipe_out(o)
      event wipe_out(o: occupant):
        for p in members(o): kill(p)

  reduced_crew:
    cite: A7.3
    text: A crew has no half to lose, so one that is reduced is eliminated.
    script: |
      instead of reduce(o) when is_crew(o) or o.counter == vehicle_crew: wipe_out(o)

  broken_crew:
    cite: "5.311"
    text: A vehicle stops, at no cost, when its crew breaks, and does nothing while the crew is broken.
    script: |
      value crew_broken(v: vehicle) = any(o.broken for o in crew(v))
      after break_unit(o) when o.vehicle != none and crew_broken(o.vehicle): halt(o.vehicle)
      forbid any action(v: vehicle) as broken_vehicle when crew_broken(v) because "the crew of {v} is broken"
      forbid any action(w: weapon) as broken_weapons when crew_broken(w.vehicle)
        because "the crew of {w.vehicle} is broken"

  routing:
    cite: "5.311"
    text: >
      A broken crew must rout from its vehicle, which is then abandoned. Getting out takes all the movement
      of its first Rout Phase; after that it routs like any infantry.
    ruling: A shocked crew cannot rout until it recovers. Without a board, later routs are left to the players.
    script: |
      before end_phase() when game.phase == rout:
        for v in every vehicle:
          if crew_broken(v) and in_play(v) and not shocked(v): rout_from(v)
      event rout_from(v: vehicle):
        let o = first(crew(v))
        say "the broken crew of {v} routs, and gets no further than the ground beneath it"
        leave_vehicle(o)
        spend_all_movement(o)

examples:
  a task check passes on the morale or less:
    occupants: {fay: {own_morale: 7}}
    steps: pin_check(fay)
    odds: {fay.pinned: 5/12}
  a morale check pins, breaks or brings casualties:
    occupants: {fay: {own_morale: 7}, gus: {unit: fay}, ivo: {unit: fay}}
    steps: |
      morale_check(fay)
      expect fay.alive and gus.alive == ivo.alive
    odds: {fay.pinned: 1/6, fay.broken: 5/12, not gus.alive: 1/36}
  a broken unit that fails is reduced, and is never pinned:
    occupants: {fay: {own_morale: 7, broken: true}}
    steps: |
      pin_check(fay); morale_check(fay)
      expect not fay.pinned
    odds: {fay.alive: 7/12}
  a pinned unit rolls no pin check, and a break ends the pin:
    occupants: {fay: {pinned: true}}
    dice: []
    steps: |
      fire_effect(PTC, [fay], no_armor)
      expect good_order(fay) and not steady(fay)
      break_unit(fay)
      expect not fay.pinned and not good_order(fay)
      rally_unit(fay)
      expect steady(fay)
  a reduced crew is eliminated, inside or out:
    vehicles: {tank: {like: pzkpfw_ivh, in_motion: true}, other: {like: pzkpfw_ivh}}
    steps: |
      leave_vehicle(other.driver)
      reduce(tank.driver); reduce(other.driver)
      expect survivors(tank) == 0 and survivors(other) == 0
      expect abandoned(tank) and not tank.in_motion
  a broken crew stops at once, and routs in the rout phase:
    state: {phase: movement}
    vehicles: {track: {like: spw_251_1, in_motion: true}, foe: {}}
    steps: |
      break_unit(track.driver, from_above)
      expect not track.in_motion and buttoned_up(track) and not can_move(track)
      expect refused move(track) by broken_crew
      expect refused fire_at_people(track.mg, foe) by broken_crew
      skip_to(rout)
      expect has_crew(track)
      next_phase()
      expect abandoned(track) and track.gunner.beneath == track and track.gunner.mf == all_spent
  broken passengers neither stop the vehicle nor rout from it:
    vehicles: {tank: {in_motion: true, weapons: {gun: {}}, occupants: {ann: {role: driver}, pat: {}}}}
    steps: |
      break_unit(pat)
      end_turn()
      expect tank.in_motion and has_crew(tank) and pat.vehicle == tank
  a shocked crew cannot rout:
    vehicles: {track: {like: spw_251_1}}
    steps: |
      break_unit(track.driver); shock(track)
      end_turn()
      expect has_crew(track)
