# Both house rules replace a cook-off. Wet stowage goes first, so nobody jumps out of a tank that does not burn.
ruleset: club-night
title: Wet stowage and jumping clear together
text: A tank with wet stowage first rolls to save itself. Only if it burns do those who are turned out jump clear.
extends: [wet-stowage, jump-clear]
prefer: [wet_stowage, jumping_clear]

examples:
  a fire that is put out leaves the commander aboard:
    vehicles: {tank: {wet_stowage: true, occupants: {ann: {role: commander, exposed: true}}}}
    dice: [3]
    steps: |
      cook_off(tank)
      expect inside(ann) and not tank.cooked_off
  the commander jumps when the tank does burn:
    vehicles:
      tank: {wet_stowage: true, occupants: {ann: {role: commander, exposed: true}, bob: {role: driver}}}
    steps: cook_off(tank)
    odds: {on_foot(ann): 1/3, ann.alive: 1, bob.alive: 2/3}
