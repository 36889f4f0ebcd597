# A small game in which every action is possible, for searching for a state that the rules should never allow:
#   cupola verify tank-drill --depth 3
game: Tank drill
rulesets: [armor-actions]

vehicles:
  tank:
    hull: 1
    on_road: true
    occupants:
      ann: {role: gunner, exposed: true}
      bob: {role: driver}
      cyd: {role: loader}
    weapons:
      main: {like: light_cannon, ammo: 2}
      mg: {like: mounted_machinegun, ammo: 3}
      smg: {like: submachine_gun, ammo: 2, carrier: ann}
    under:
      wet-stowage: {wet_stowage: true}
occupants:
  dan: {}
entities:
  radio: {kind: equipment, stowed_in: tank, deploy_time: 1}

explore: [hit(tank), end_turn()]
never:
  - knocked_out(tank) and (can_move(tank) or can_fire(tank))
  - tank.cooked_off and any(o.alive and inside(o) for o in tank.occupants)
  - not can_move(tank) and can drive_slow(bob)
  - not can_fire(tank) and can fire_cannon(ann, main, soldier=dan)
  - main.ammo == 0 and main.shell != none
  - any(o.actions < 0 or o.actions > actions_per_turn for o in every occupant)

watch:
  survivors: survivors(tank)
