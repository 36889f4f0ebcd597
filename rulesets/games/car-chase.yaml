# Three outlaws run for the state line, and win if two get over it. Two Interceptors are on their tail, and a
# third waits on the knoll above the roadworks, from where its shots strike the roof.
#
#   cupola run car-chase
#   cupola compare car-chase --sweep game.vehicles_to_leave=1..3 --trials 2000
game: Run for the state line
rulesets: [car-board]

board:
  grid: square
  key: {"=": road, ":": rough, w: woods, b: building, h: {level: 1}}
  rows: |
    ....ww....::..hh...ww.....
    ..........::..hh..........
    ==============:===========
    ==========================
    ========::================
    ========::==========b=====
    .....b......ww.......::...
    ............ww.......::...
  areas: {state_line: Z3..Z6}

state: {battle_turns_left: 8, objective: leave_by_the_edge, objective_area: state_line, vehicles_to_leave: 2}

vehicles:
  runner:
    like: renegade
    at: G4
    heading: east
    speed: 60
    attacking: true
    occupants:
      ann: {role: driver}
    weapons:
      gun: {damage_modifier: 2}
  shotgun:
    like: renegade
    occupancy: 2
    at: F3
    heading: east
    speed: 60
    attacking: true
    occupants:
      bob: {role: driver}
      cyd: {role: dual_role}
    weapons:
      gun: {damage_modifier: 2, mount: turret_mount}
  wagon:
    like: pickup
    battle_top_speed: 80
    at: E4
    heading: east
    speed: 60
    attacking: true
    occupants:
      dan: {role: driver}
      eve: {role: gunner, tail_gunner: true, controls: false}
      fay: {role: co_driver}
    weapons:
      tail_gun: {damage_modifier: 2, mount: tail_mount}
  patrol:
    like: interceptor
    copies: 2
    battle_top_speed: 120
    at: [A3, A4]
    heading: east
    speed: 80
    occupants:
      officer: {role: driver, safety: [passenger_cage]}
    weapons:
      cannon: {damage_modifier: 2}
      side_gun: {damage_modifier: 2, mount: side_mount}
  lookout:
    like: interceptor
    at: P2
    heading: south_west
    occupants:
      sheriff: {role: driver, safety: [passenger_cage]}
    weapons:
      turret_gun: {damage_modifier: 2, mount: turret_mount}

players:
  attackers: {controls: [runner, shotgun, wagon], wants: attackers_win(), plays: stock}
  defenders: {controls: [patrol, lookout], wants: defenders_win(), plays: stock}

steps: fight_battle()

watch:
  attackers win: attackers_win()
  outlaws over the line: count(v for v in every vehicle if v.broke_through)
  patrol cars left: defenders_left()

words:
  sheriff: sheriff
  tail_gun: pintle gun
