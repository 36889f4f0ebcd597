game: A burst at a running man
text: A machinegunner fires at someone in the open. With the house rule, the gunner is a veteran.
rulesets: [armor-actions]
vehicles:
  tank:
    like: medium_tank
    occupants:
      machinegunner: {under: {veterans: {veteran: true}}}
occupants:
  runner: {}
steps: fire_machinegun(tank.machinegunner, tank.mg, soldier=runner)
watch:
  hit: runner.wounds > 0
