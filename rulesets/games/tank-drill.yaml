# A small game for `cupola verify tank-drill --depth 3`, which tries every action, hit and roll
# in search of a state that the rules should never allow.
game: Tank drill
rulesets: [armor-actions]

vehicles:
  tank:
    hull: 1
    occupants:
      ann: {role: gunner, exposed: true}
      bob: {role: driver}
    weapons:
      main: {like: light_cannon, ammo: 1}
    under:
      wet-stowage: {wet_stowage: true}
occupants:
  cyd: {}

explore: [hit(tank), end_turn()]
never:
  - knocked_out(tank) and (can_move(tank) or can_fire(tank))
  - tank.cooked_off and any(o.alive and inside(o) for o in tank.occupants)
  - main.fired and main.shell != none
  - not can_move(tank) and can drive_slow(bob)
  - any(o.actions < 0 or o.actions > actions_per_turn for o in every occupant)

watch:
  survivors: survivors(tank)
