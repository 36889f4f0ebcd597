# Two shot-up cars circle each other for two turns of two phases, and both sides play as well as they can.
# In the Renegade one can steer while the other fires. Once it gets round the Interceptor, the lone driver there
# must choose between turning his cannon on it and making do with his turret.
#
#   cupola run car-duel
#   cupola compare car-duel --sweep cyd.skill=1..3
game: Duel on the highway
rulesets: [car-battle]
state: {battle_turns_left: 2, battle_opening_range: 2}

vehicles:
  outlaw:
    like: renegade
    occupancy: 2
    damage_points: 4
    speed: 40
    occupants:
      ann: {role: driver}
      bob: {role: dual_role}
    weapons:
      gun: {damage_modifier: 3}
  lawman:
    like: interceptor
    damage_points: 4
    speed: 40
    occupants:
      cyd: {role: driver, safety: [passenger_cage]}
    weapons:
      cannon: {damage_modifier: 3}
      turret_gun: {mount: turret_mount, damage_modifier: 1}

# A win is worth five lives. The moves left aside keep the game small enough to solve, and any action that a
# house rule adds is tried. A car still makes its `move` when that is due.
players:
  gang:
    controls: [outlaw]
    wants: (5 if battle_won_by(outlaw) else 0) + survivors(outlaw)
    may_not: [move, drive, change_over when not driverless(outlaw)]
  law:
    controls: [lawman]
    wants: (5 if battle_won_by(lawman) else 0) + survivors(lawman)
    may_not: [move, drive]

steps: fight_battle()

watch:
  winner: outlaw if battle_won_by(outlaw) else lawman if battle_won_by(lawman) else none
  outlaw survivors: survivors(outlaw)
  lawman survivors: survivors(lawman)

words:
  gang: the gang
  law: the law
