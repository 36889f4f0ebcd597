# This house rule extends only `core`, so it works under every bundled game:
#
#   cupola odds any-system --rules hex-crew --with lucky-escape
ruleset: lucky-escape
title: Lucky escape
extends: [core]

constants:
  lucky_escape_roll: 5

rules:
  lucky_escape:
    text: Whenever someone would be killed, roll a die. On {lucky_escape_roll} or more they live.
    ruling: Luck saves the person and not the vehicle, and whatever else the hit did still stands.
    script: |
      instead of kill(o) when o.alive:
        if roll d6 >= lucky_escape_roll: say "{o} has a lucky escape"
        else: usual()

examples:
  a 5 escapes and a 4 does not:
    vehicles: {truck: {occupants: {ann: {}, bob: {}}}}
    dice: [5, 4]
    steps: |
      kill(ann); kill(bob)
      expect ann.alive and not bob.alive
  luck has to hold every time:
    vehicles: {truck: {occupants: {ann: {}}}}
    steps: kill(ann); kill(ann)
    odds: {"ann.alive": 1/9}
  the dead do not roll:
    vehicles: {truck: {occupants: {ann: {alive: false}}}}
    dice: []
    steps: |
      kill(ann)
      expect not ann.alive

words:
  lucky_escape_roll: {help: The lowest roll of a die that saves someone who would be killed.}
  lucky_escape:
    roll: for a lucky escape
    outcome: {"{o} is unhurt": rolled >= lucky_escape_roll, no luck: rolled < lucky_escape_roll}
