enums:
  Terrain: [open, road, rough, woods, building, water]

constants:
  climbing_points: 1
  steepest_slope: 1                    # levels

kinds:
  place:
    terrain: Terrain = open
    level: int = 0                     # the height of the ground: 1 or more is a hill

assumed:
  terrain_points: No source gives the costs of terrain.
  terrain_cover: No source says what cover each terrain gives.
  climbing_points: No source gives the costs of terrain.
  steepest_slope: No source says what a vehicle can climb.

tables:
  terrain_points:
    text: The points that it costs to enter each terrain. No vehicle can enter one that has none.
    takes: {terrain: Terrain}
    gives: number?
    key: terrain
    rows:
      open, road: 1
      rough, woods: 2
      building: 3
      water: none
  terrain_cover:
    text: The cover that each terrain gives, where 1 is light and 2 is heavy.
    takes: {terrain: Terrain}
    gives: int
    key: terrain
    rows:
      open, road, water: 0
      rough, woods: 1
      building: 2

rules:
  board_ground:
    text: A step costs the points of the terrain entered. The slope may be no more than {steepest_slope} in levels.
    ruling: On squares, no diagonal step squeezes between two places that cannot be entered.
    script: |
      value passable(p: place) = terrain_points(p.terrain) != none
      value ground_allows(a: place, b: place) = passable(b) and abs(b.level - a.level) <= steepest_slope
        and not squeezes_through(a, b)
      value squeezes_through(a: place, b: place) = any(not any(passable(p) for p in step) for step in between(a, b))
      value ground_points(a: place, b: place) -> number = terrain_points(b.terrain)

  board_climbing:
    text: Each level climbed costs {climbing_points} more.
    script: |
      modify ground_points(a, b) by climbing_points * (b.level - a.level) when b.level > a.level

  board_roads:
    text: A step is along a road if it both starts and ends on one. Each game says what that is worth.
    script: |
      value along_road(a: place, b: place) = a.terrain == road and b.terrain == road

  board_cover:
    text: A place has the cover of its terrain. Each game says what that is worth.
    script: |
      value cover_at(p: place) = terrain_cover(p.terrain)

examples:
  each terrain has its cost and its cover:
    board: {grid: square, rows: ". road rough woods building water"}
    steps: |
      expect [ground_points(A1, p) for p in every place if passable(p)] == [1, 1, 2, 2, 3]
      expect [cover_at(p) for p in every place] == [0, 0, 1, 1, 2, 0]
      expect not ground_allows(E1, F1)
  a slope costs more only going up, and a cliff is closed both ways:
    board: {grid: square, key: {h: {level: 1}, c: {level: 3}}, rows: ". h c"}
    steps: |
      expect ground_points(A1, B1) == 2 and ground_points(B1, A1) == 1
      expect ground_allows(A1, B1) and not ground_allows(B1, C1) and not ground_allows(C1, B1)
  joining a road is not yet going along it:
    board: {grid: square, rows: ". road road"}
    steps: expect along_road(B1, C1) and not along_road(A1, B1)
  a river that runs corner to corner cannot be crossed:
    board: {grid: square, rows: [". water .", "water . ."]}
    steps: expect not ground_allows(A1, B2) and not ground_allows(B2, A1) and ground_allows(B2, C1)
