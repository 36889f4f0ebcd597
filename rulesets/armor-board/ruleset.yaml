# An Armor Actions battle on a board. The turn and the shooting are armor-battle's. What the source leaves
# to the table, and armor-battle to a line, is measured here.
ruleset: armor-board
title: Armor Actions on a board
extends: [armor-battle, core-board]
include:
  - builder.yaml         # what the scenario builder offers
  - telling.yaml         # how a play is told
  - driving.yaml         # Drive Slow, Drive, and leaving the board
  - on-foot.yaml         # walking, boarding, throwing, equipment
  - firing.yaml          # sight, range, arcs, the side struck, overwatch
  - cover.yaml
  - crews.yaml           # the gunner and the loader cover for each other
  - tactics.yaml
  - labels.yaml

remove:
  # Maneuvers on the line, and what the stock tactic makes of them
  - battle_maneuvers
  - battle_closing
  - battle_backing_off
  - battle_outflanking
  - battle_taking_cover
  - battle_worst_threat
  - battle_charges
  - battle_advancing_to_a_goal
  # Reminders of what is now enforced
  - overwatch_field_of_view
  - locked_turret_line_of_fire

change:
  constants: {board_scale: 5}          # cm, so that one move on foot is one place
  presets:
    mounted_machinegun: {penetration: -3}      # a board shows many more flanks, and no tank's is open to bullets
  kinds:
    game: {battle_opening_range: 0, battle_cover_at_hand: no_cover}

assumed:
  board_scale: The source measures in centimetres, and has no grid.

rules:
  nothing_of_the_line:
    text: Range, flanks, roads and the cover at hand come from the board, so a game may not set them as on the line.
    script: |
      always(v: vehicle): v.battle_advance == 0 and v.battle_advance_goal == 0
        and v.battle_flanking == none and v.battle_side_shown == front
        because "{v} is placed as on a line, but a board goes only by its `at` and its `heading`"
      always(v: vehicle): not v.on_road
        because "a board says where the roads are, so take `on_road` off {v}, and give it an `at` on a road"
      always: game.battle_opening_range == 0 and game.battle_cover_at_hand == no_cover
        because "a board gives range and cover, so take out `battle_opening_range` and `battle_cover_at_hand`"

  crews_for_the_attack:
    text: A player who attacks needs someone to do it with.
    script: |
      always: any(o.home != none and o.home.attacking for o in every occupant)
        or not any(v.attacking and allied(v, v) for v in every vehicle)
        because "no attacker has a crew, so give each `occupants`, or make it `like` a preset such as medium_tank"

examples:
  attackers with no crew could do nothing:
    board: {grid: square, size: 2 x 1}
    vehicles: {red: {at: A1, attacking: true}, blue: {at: B1}}
    players: {reds: {controls: [red]}}
    breaks: crews_for_the_attack
  a vehicle is not placed by its advance:
    board: {grid: square, size: 2 x 1}
    vehicles: {red: {at: A1, battle_advance: 10}}
    breaks: nothing_of_the_line
  nor put on a road that is not there:
    board: {grid: square, size: 2 x 1}
    vehicles: {red: {at: A1, on_road: true}}
    breaks: nothing_of_the_line
  there is no opening range:
    board: {grid: square, size: 2 x 1}
    state: {battle_opening_range: 45}
    breaks: nothing_of_the_line
