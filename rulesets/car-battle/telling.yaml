# How actions, rolls and the state of play are told to players. It changes no result.
words:
  battle_to_hit_table: roll to hit, by range
  battle_arc: arcs of fire
  vehicle:
    state:
      range {battle_range_to_nearest(it)}: in_the_battle(it) and count(battle_foes_left(it)) > 0
  shoot_in_battle:
    roll: to hit {target}'s {battle_facing(w.vehicle, target)} at range {battle_range(w.vehicle, target)}
    whose: actor
    outcome: {a hit: "rolled >= battle_to_hit(w, target)", a miss: "rolled < battle_to_hit(w, target)"}
  who_is_hit: {roll: "for who is hit aboard {v}", whose: actor}
  more_than_six: {whose: actor}
  part_critical:
    told:
      it misses the cabin: true
      and does no further harm: >-
        in_the_battle(v) and (count(tail_gunners(v)) == 0 or (facing != roof and zone != turret))
      but a tail gunner is exposed to it: count(tail_gunners(v)) > 0 and (facing == roof or zone == turret)
  passes_battle_handling:
    label: handling test
    roll: to keep control
    needs: "{max(speed_factor(v) + battle_handling_margin + penalty - drive_skill(v), 1)}+"
    outcome: {passed: result, failed: not result}
  work_round_the_flank:
    order: swerve round {enemy}'s flank
    told: "{o.vehicle} swerves to get round {enemy}"
  battle_driving_roll:
    label: driving contest
    roll: to outdrive the other
    outcome: "{result} with skill and speed"
  turn_on_the_enemy:
    order: swerve to face {enemy}
    told: "{o.vehicle} swerves to face {enemy}"
