constants:
  eye_height: 1/2                      # levels

assumed:
  terrain_height: No source gives rules for sight.
  eye_height: No source gives rules for sight.

tables:
  terrain_height:
    text: How many levels each terrain stands above its ground.
    takes: {terrain: Terrain}
    gives: int
    key: terrain
    rows:
      open, road, rough, water: 0
      woods, building: 1

rules:
  board_sight:
    text: >
      A line of sight runs from centre to centre, {eye_height} of a level above the ground at each end. Any place
      between them blocks it, if its ground or terrain rises above the line.
    ruling: A line along the border of two places is blocked only if both block it. Vehicles block nothing.
    script: |
      value top_of(p: place) = p.level + terrain_height(p.terrain)
      value sight_line_height(a: place, b: place, p: place) = eye_height + (
        a.level * distance(p, b) + b.level * distance(a, p)) / (distance(a, p) + distance(p, b))
      value blocks_sight(a: place, b: place, p: place) = top_of(p) > min(a.level, b.level)
        and top_of(p) > sight_line_height(a, b, p)
      value in_sight(a: place, b: place) = not any(all(blocks_sight(a, b, p) for p in step) for step in between(a, b))

examples:
  sight goes into woods, but not through them:
    board: {grid: square, rows: ". rough woods ."}
    steps: expect in_sight(A1, C1) and in_sight(C1, D1) and not in_sight(A1, D1)
  a hill sees over near woods, but not into the ground just behind far ones:
    board: {grid: square, key: {h: {level: 1}}, rows: "h woods . . woods ."}
    steps: expect in_sight(A1, D1) and in_sight(D1, A1) and not in_sight(A1, F1) and not in_sight(F1, A1)
  a hill hides what is behind it:
    board: {grid: square, key: {h: {level: 1}}, rows: ". h ."}
    steps: expect not in_sight(A1, C1)
  a hexside needs an obstacle on both sides:
    board:
      grid: hex
      rows: |
        . woods . woods .
        . .     . woods .
    steps: expect in_sight(A2, C2) and not in_sight(C2, E2)
