tactics:
  # Keep someone at the wheel and an enemy in front. Gunners fire; a driver fires, or else works for a flank.
  stock:
    - change_over when driverless(o.vehicle) and not knocked_out(o.vehicle)
    - move
    - >
      turn_on_the_enemy when in_the_battle(enemy)
      and all(battle_facing(foe, o.vehicle) != front for foe in battle_foes_left(o.vehicle))
    - fire when not o.at_wheel
    - fire
    - work_round_the_flank when in_the_battle(enemy) and battle_facing(o.vehicle, enemy) == front
    - drive when speed_change > 0 and o.vehicle.speed + speed_change <= battle_swerve_safe_speed

examples:
  under the stock tactic the gunner fires while the driver gets round the enemy:
    state: {battle_opening_range: 1}
    vehicles:
      red: {occupancy: 2, speed: 40, occupants: {ann: {role: driver}, cyd: {role: gunner}}, weapons: {gun: {}}}
      blue: {occupants: {bob: {role: driver}}}
    players: {reds: {controls: [red], plays: stock}}
    dice: [1, 4, 4]
    steps: |
      activate_in_battle(red)
      expect gun.used_by == cyd and battle_facing(red, blue) == side
  a lone driver between two enemies fires at the one in front, and turns only when that is gone:
    state: {battle_opening_range: 1}
    vehicles:
      red: {speed: 40, occupants: {ann: {role: driver}}, weapons: {gun: {}}}
      blue: {occupants: {bob: {role: driver}}}
      navy: {battle_flanking: red, battle_flank: side, occupants: {cyd: {role: driver}}}
    players: {reds: {controls: [red], plays: stock}, blues: {controls: [blue, navy], may: []}}
    dice: [1]
    steps: |
      activate_in_battle(red)
      expect gun.used_by == ann and battle_facing(navy, red) == side
      kill(bob); end_phase(); activate_in_battle(red)
      expect battle_facing(navy, red) == front
