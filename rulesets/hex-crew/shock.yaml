enums:
  Shock: [unshocked, newly_shocked, shock_due, unconfirmed_kill]

kinds:
  vehicle:
    shock: Shock = unshocked

tables:
  shock_recovery:
    cite: C7.35-7.6
    text: The die for a shocked vehicle at the end of the next Rally Phase.
    takes: {v: vehicle}
    key: roll d6
    rows:
      1-2: {label: It recovers, script: recover(v)}
      3-6: {label: Unconfirmed kill, script: v.shock = unconfirmed_kill}

  kill_confirmation:
    cite: C7.35-7.6
    text: The die for an unconfirmed kill at the end of the Rally Phase after that.
    takes: {v: vehicle}
    key: roll d6
    rows:
      1-3: {label: It recovers, script: recover(v)}
      4-6: {label: A wreck with no survivors, script: "destroy(v, confirmed_kill)"}

rules:
  shock_result:
    cite: C7.35-7.6
    text: A shocked vehicle buttons up, stops and can do nothing. A new Shock starts its recovery afresh.
    ruling: A vehicle with no crew cannot be shocked.
    script: |
      value shocked(v: vehicle) = v.shock != unshocked
      event possible_shock(v: vehicle):
        if has_crew(v) and not task_check(first(crew(v))): shock(v)
      event shock(v: vehicle):
        if has_crew(v) and in_play(v):
          v.shock = newly_shocked
          say "{v} is shocked"
          set_hatches(v, false)
          halt(v)
      forbid any action(v: vehicle) as shocked_actions when shocked(v) because "{v} is shocked"
      forbid any action(w: weapon) as shocked_weapons when shocked(w.vehicle) because "{w.vehicle} is shocked"

  recovering_from_shock:
    cite: C7.35-7.6
    text: >
      A shocked vehicle rolls at the end of the next Rally Phase, and if need be at the end of the one
      after.
    ruling: The next Rally Phase is always that of a later turn than the Shock.
    script: |
      after end_turn():
        for v in every vehicle:
          if v.shock == newly_shocked: v.shock = shock_due
      before end_phase() when game.phase == rally:
        for v in every vehicle:
          if v.shock == shock_due: shock_recovery(v)
          elif v.shock == unconfirmed_kill: kill_confirmation(v)
      event recover(v: vehicle):
        v.shock = unshocked
        say "{v} recovers from its Shock"

examples:
  a shocked vehicle can do nothing:
    state: {phase: movement}
    vehicles: {track: {like: spw_251_1, in_motion: true}, foe: {}}
    steps: |
      shock(track)
      expect buttoned_up(track) and not track.in_motion and not can_move(track) and not can_fire(track)
      expect refused move(track) by shock_result
      expect refused fire_at_people(track.mg, foe) by shock_result
  shock ends in recovery or a wreck over two rally phases:
    vehicles: {tank: {like: t34_m41}}
    steps: |
      shock(tank)
      end_turn()
      expect shocked(tank)
      end_turn()
      expect not knocked_out(tank)
      end_turn()
      expect not shocked(tank) and knocked_out(tank) == (survivors(tank) == 0)
    odds: {knocked_out(tank): 1/3}
  a new shock starts the recovery afresh:
    vehicles: {tank: {like: t34_m41, shock: shock_due}}
    dice: [3, 2]
    steps: |
      next_phase()
      expect tank.shock == unconfirmed_kill
      shock(tank)
      end_turn(); next_phase()
      expect not shocked(tank)
  an empty vehicle cannot be shocked:
    vehicles: {tank: {weapons: {gun: {}}}}
    dice: []
    steps: |
      possible_shock(tank); shock(tank)
      expect not shocked(tank)
