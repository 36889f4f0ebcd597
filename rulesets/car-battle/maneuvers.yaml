constants:
  battle_closest_spaces: 1
  battle_swerve_safe_speed: 40         # mph

kinds:
  vehicle:
    battle_top_speed: int = 100        # mph

change:
  kinds:
    game:
      battle_opening_range: 6
      speed_changes_in_use: "[0, 20, -20]"

assumed:
  battle_opening_range: The crew rules have no road.
  battle_closest_spaces: The crew rules have no road.
  battle_swerve_safe_speed: The crew rules have no maneuvers.
  battle_top_speed: The crew rules give no speeds.
  speed_changes_in_use: The crew rules give no limits on speeding up or braking.

rules:
  battle_speed:
    text: A driver cannot speed up past the vehicle's top speed, nor brake a vehicle that has stopped.
    script: |
      forbid drive(o, speed_change)
        when speed_change > 0 and o.vehicle.speed + speed_change > o.vehicle.battle_top_speed
        because "{o.vehicle} goes no faster than {o.vehicle.battle_top_speed} mph"
      forbid drive(o, speed_change) when speed_change < 0 and o.vehicle.speed == 0 because "{o.vehicle} has stopped"

  battle_closing:
    text: >
      The sides drive at each other. Each move closes the range by a space, until the nearest enemy is at a range
      of {battle_closest_spaces}. From then on they circle.
    script: |
      after move(v) when battle_range_to_nearest(v) > battle_closest_spaces:
        v.battle_advance += 1
        lose_battle_flank(v)

  battle_maneuvers:
    text: >
      A maneuver takes an action to drive, with no change of speed, in a phase when the vehicle has moved. Above
      {battle_swerve_safe_speed} mph it takes a hazard roll too, and is not made if that fails.
    script: |
      forbid work_round_the_flank(o), turn_on_the_enemy(o) when not can drive(o) because "{o} cannot drive now"
      forbid work_round_the_flank(o), turn_on_the_enemy(o) as battle_swerves_on_the_move when not o.vehicle.moved
        because "{o.vehicle} has not moved in this phase"
      forbid work_round_the_flank(o, enemy), turn_on_the_enemy(o, enemy) when enemy not in battle_enemies(o.vehicle)
        because "{enemy} is not an enemy"
      event swerve_in_battle(o: occupant) -> bool:
        drive(o)
        force_hazard_roll(o, battle_swerve_safe_speed)
        return not out_of_control(o.vehicle)

  battle_outflanking:
    text: >
      Use an action to drive, and try to swerve round an enemy at a range of {battle_closest_spaces}: to its
      side, or from its side to its rear. Each rolls a die and adds its drive skill and speed factor, and you
      need the higher total.
    ruling: If that enemy has got round you, turn on it first.
    script: |
      action work_round_the_flank(o: occupant, enemy: vehicle):
        if swerve_in_battle(o) and battle_driving_roll(o.vehicle) > battle_driving_roll(enemy):
          gain_battle_flank(o.vehicle, enemy)
        else: say "the maneuver fails"
      event battle_driving_roll(v: vehicle) -> int:
        return roll d6 + drive_skill(v) + speed_factor(v)
      forbid work_round_the_flank(o, enemy) when battle_range(o.vehicle, enemy) > battle_closest_spaces
        because "{enemy} is too far off"
      forbid work_round_the_flank(o, enemy)
        when battle_facing(o.vehicle, enemy) == rear or battle_facing(enemy, o.vehicle) != front
        because "{o.vehicle} is already behind {enemy}, or has to turn on it first"

  battle_turning:
    text: Use an action to drive, and swerve to bring an enemy that is on your flank to your front.
    script: |
      action turn_on_the_enemy(o: occupant, enemy: vehicle):
        if swerve_in_battle(o): face_battle_enemy(o.vehicle, enemy)
        else: say "the maneuver fails"
      forbid turn_on_the_enemy(o, enemy) when battle_facing(enemy, o.vehicle) == front
        because "{enemy} is already in front"

examples:
  speed has its limits:
    vehicles:
      red: {speed: 100, occupants: {ann: {role: driver}}}
      blue: {occupants: {bob: {role: driver}}}
    steps: |
      expect refused drive(ann, 20) by battle_speed
      expect refused drive(bob, -20) by battle_speed
      expect refused drive(bob, 100)
  cars close, and then circle for a flank:
    state: {battle_opening_range: 3}
    vehicles:
      red: {speed: 40, occupants: {ann: {role: driver}}}
      blue: {speed: 40, occupants: {bob: {role: driver}}}
    dice: [4, 3]
    steps: |
      move(red)
      expect refused work_round_the_flank(ann, blue) by battle_outflanking
      expect refused work_round_the_flank(ann, red) by battle_maneuvers
      move(blue); work_round_the_flank(bob, red)
      expect battle_facing(blue, red) == side and bob.actions == 0
      expect refused turn_on_the_enemy(bob, red) by battle_maneuvers
      expect refused turn_on_the_enemy(bob, red) by battle_turning
      expect refused work_round_the_flank(ann, blue) by battle_outflanking
      end_phase(); move(red); turn_on_the_enemy(ann, blue)
      expect battle_facing(blue, red) == front and battle_range(red, blue) == 1
  a car cannot park and still dodge:
    state: {battle_opening_range: 1}
    vehicles:
      red: {occupants: {ann: {role: driver}}}
      blue: {occupants: {bob: {role: driver}}}
    steps: expect refused work_round_the_flank(ann, blue) by battle_swerves_on_the_move
  a gunner's car cannot be sure of keeping a lone driver too busy to fire:
    state: {battle_opening_range: 1}
    vehicles:
      red: {speed: 40, occupants: {ann: {role: driver}}}
      blue: {speed: 40, occupants: {bob: {role: driver}}}
    steps: move(red); work_round_the_flank(ann, blue)
    odds: {"battle_facing(red, blue) == side": 5/12}
  speed helps, but a fast swerve may fail:
    state: {battle_opening_range: 1}
    vehicles:
      red: {speed: 80, occupants: {ann: {role: driver}}}
      blue: {occupants: {bob: {role: driver}}}
    steps: move(red); work_round_the_flank(ann, blue)
    odds: {"battle_facing(red, blue) == side": 11/18, red.control_lost: 1/3}
