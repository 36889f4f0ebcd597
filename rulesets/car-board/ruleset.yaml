# A car-battle fought on a board. The crew rules have no road, so every figure here is assumed.
ruleset: car-board
title: Car combat on a board
extends: [core-board, car-battle]
include:
  - builder.yaml         # what the scenario builder offers
  - telling.yaml         # how a play is told
  - moving.yaml          # the move, rough ground, obstacles, and leaving the board
  - steering.yaml        # changing lanes, and turning
  - shooting.yaml        # sight, arcs, cover, and shots from above
  - judgement.yaml       # the course and the speed that a tactic wants
  - tactics.yaml
  - labels.yaml

# What stands in for a board on the line.
remove: [battle_maneuvers, battle_outflanking, battle_turning, battle_alongside]

rules:
  crews_for_the_attack:
    text: A player who attacks needs someone to do it with.
    script: |
      always: any(o.home != none and o.home.attacking for o in every occupant)
        or not any(v.attacking and allied(v, v) for v in every vehicle)
        because "no attacker has a crew, so give each `occupants`, with one whose `role` is driver"

  crews_for_the_defence:
    text: So does a player who defends, since an empty car is out of the battle from the start.
    script: |
      always: any(o.home != none and not o.home.attacking for o in every occupant)
        or not any(not v.attacking and allied(v, v) for v in every vehicle)
        because "no defender has a crew, so give each `occupants`, with one whose `role` is driver"

examples:
  attackers with no crew could do nothing:
    board: {grid: square, size: 2 x 1}
    vehicles: {red: {at: A1, attacking: true}, blue: {at: B1}}
    players: {reds: {controls: [red]}}
    breaks: crews_for_the_attack
  defenders with no crew would have lost already:
    board: {grid: square, size: 2 x 1}
    vehicles: {red: {at: A1, attacking: true}, blue: {like: interceptor, at: B1}}
    players: {blues: {controls: [blue]}}
    breaks: crews_for_the_defence
