# Eight tanks, kept in a spreadsheet. The names and calibers are the real tanks'. The game figures are made up.
#
#   cupola points armor-meeting --with tank-roster --anchor sherman=80
ruleset: tank-roster
title: A roster of eight tanks
text: Eight tanks of the Second World War to put in a scenario, with made-up figures.
extends: [armor-actions]
rosters: [tank-roster.csv]

examples:
  each row of the roster is a tank with its crew:
    vehicles: {red: {like: tiger}, blue: {like: panzer_iv}}
    steps: |
      expect can_fire(red) and can_fire(blue)
      expect red.front_armor > blue.front_armor and penetration(red.main) == 6
