# Boards: how they are written, and what is said of a bad one. test_geometry.py has the geometry.

cells, a key, holes and areas:
  game: |
    rulesets: []
    enums: {Ground: [sand, rock, oasis]}
    kinds: {place: {ground: Ground = sand, height: int = 0}, vehicle: {at: place}}
    board:
      grid: hex
      key: {r: Ground.rock, "^": {ground: rock, height: 2}}
      rows: |
        . r oasis
        ^ - .
      areas: {oasis: C1, rim: [A1..C2], ends: [C2, A1]}
    vehicles: {camel: {at: oasis}}
    rules:
      drinking:
        script: |
          value drinks(v: vehicle) = v.at in oasis and v.at.ground == oasis
    watch: {rim: rim, ends: ends, drinks: drinks(camel), peak: A2.height, rock: B1.ground, row: C2.row}
  watch: {rim: "A1, A2, B1, C1, C2", ends: "C2, A1", drinks: true, peak: 2, rock: rock, row: 2}

a sheet keeps its empty rows and columns, and may have capitals:
  files: {maps/dunes.tsv: "\t\t\n\tSoft sand\t\n\t\t\n\t–\tbig rock\n\t\t\n"}
  game: |
    rulesets: []
    enums: {Ground: [sand, soft_sand]}
    kinds: {place: {ground: Ground = sand, height: int = 0}}
    board: {grid: square, key: {big rock: {height: 3}}, rows: maps/dunes.tsv}
    watch: {places: count(every place), soft: B2.ground, high: C4.height}
  watch: {places: 11, soft: soft_sand, high: 3}

an example reads its board from a sheet:
  files: {yard.csv: "x;\n;x\n"}
  rules: |
    kinds: {place: {wall: bool = false}}
    examples:
      a yard:
        board: {grid: square, key: {x: {wall: true}}, rows: yard.csv}
        steps: expect [p for p in every place if p.wall] == [A1, B2]
  command: test rules.yaml
  json: {passed: 1}

a slip in a sheet is shown once, at its first cell:
  files: {map.csv: ".,‹bad-cell›rok\nrok,.\n"}
  game: |
    rulesets: []
    enums: {Ground: [sand, rock]}
    kinds: {place: {ground: Ground = sand}}
    board: {grid: hex, rows: map.csv}
    watch: {at: B1.ground}
  says: ["did you mean `rock`?"]

a sheet that is not there:
  game: |
    rulesets: []
    board: {grid: hex, rows: ‹unknown-ruleset›map.csv}
    watch: {at: B1}

a sort of sheet that cannot be read is no row of letters:
  game: |
    rulesets: []
    board: {grid: hex, rows: ‹unreadable-file›map.ods}

a stray cell far down a sheet:
  files: {map.csv: ".,.\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n‹limit›note\n"}
  game: |
    rulesets: []
    board: {grid: hex, rows: map.csv}

one row with a space among rows with none:
  game: |
    rulesets: []
    board:
      grid: square
      rows: |
        ....
        .. ‹bad-cell›.
        ....
    watch: {at: B2}
  says: [every row, or of none]

rows that YAML joins:
  game: |
    rulesets: []
    board:
      grid: square
      rows:
        ‹needs-bar›. . .
        . . .

a board that is too large:
  game: |
    rulesets: []
    board: {grid: hex, size: ‹limit›101 x 3, areas: {top: A1..C1}}
    steps: expect A1 in top

a board with no places:
  game: |
    rulesets: []
    board: {grid: hex, rows: [[‹bad-cell›-, -]]}

an entry of the key is checked though no cell has it:
  game: |
    rulesets: []
    kinds: {place: {height: int = 0}}
    board: {grid: hex, size: 2 x 2, key: {h: {‹unknown-field›hieght: 1}}}

a field with no default is missed once:
  game: |
    rulesets: []
    kinds: {place: {height: int}}
    board:
      grid: hex
      key: {h: {height: 1}}
      rows: |
        h ‹missing-field›.
        . .
  says: [give the field a default]

a member of two fields:
  game: |
    rulesets: []
    enums: {Ground: [sand, rock]}
    kinds: {place: {top: Ground = sand, below: Ground = sand}}
    board: {grid: hex, rows: . ‹ambiguous-name›rock rock}

bad areas:
  game: |
    rulesets: []
    board:
      grid: hex
      rows: . - .
      areas:
        ‹already-defined›north: A1
        gap: ‹unknown-name›B1
        far: ‹unknown-name›A1..D1
        lower: ‹unknown-name›a1:c1
        several: ‹unknown-name›A1, C1
  says: ["write `A1..C1`", "write `[A1, C1]`", is a hole]

an entity with the name of a place:
  game: |
    rulesets: []
    board: {grid: hex, size: 2 x 2}
    vehicles: {‹already-defined›B2: {}}

hexes have no east, however it is written:
  game: |
    rulesets: []
    kinds: {vehicle: {heading: Direction = north}}
    board: {grid: hex, size: 2 x 2}
    vehicles: {a: {heading: ‹bad-value›west}}
    steps: a.heading = Direction.‹bad-value›east

a ruleset's east is refused in play, where it is used:
  rules: |
    kinds: {vehicle: {heading: Direction = north}}
    rules: {r: {script: "event veer(v: vehicle): v.heading = south if v.heading == west else ‹bad-value›east"}}
  game: |
    board: {grid: hex, size: 2 x 2}
    vehicles: {a: {}}
    steps: veer(a)

and is a direction like any other on squares:
  rules: |
    kinds: {vehicle: {heading: Direction = north}}
    rules: {r: {script: "event veer(v: vehicle): v.heading = east"}}
  game: |
    board: {grid: square, size: 2 x 2}
    vehicles: {a: {}}
    steps: veer(a)
    watch: {heading: a.heading}
  command: simulate game.yaml --trials 2 --jobs 1
  json: {watch: {heading: {east: 2}}}

places as people write them:
  game: |
    rulesets: []
    kinds: {vehicle: {at: place}}
    board: {grid: hex, size: 4 x 4}
    vehicles: {a: {at: ‹unknown-name›A1-A3, copies: 2}, b: {at: ‹unknown-name›b2}}
    watch: {row: ‹unknown-name›D9.row}
  says: ["write `A1..A3`", "write `B2`", "`D9` is off the board"]

a size that YAML reads as a list is one error:
  game: |
    rulesets: []
    board: {grid: hex, size: ‹wrong-shape›[3, 3]}

a whole row in one cell of a sheet:
  files: {map.csv: "‹bad-cell›. rock .\n. . rock\n"}
  game: |
    rulesets: []
    enums: {Ground: [sand, rock]}
    kinds: {place: {ground: Ground = sand}}
    board: {grid: hex, rows: map.csv}
  says: [a column of its own]

a table of directions needs no east:
  game: |
    rulesets: []
    board: {grid: hex, size: 2 x 2}
    tables:
      glare: {takes: {d: Direction}, gives: int, key: d, rows: {"north, south": 0, "north_east, south_east": 1, "north_west, south_west": 2}}
    watch: {glare: sum(glare(d) for d in every Direction)}
  watch: {glare: 6}

D4 is a die wherever dice are wanted:
  game: |
    rulesets: []
    kinds: {vehicle: {at: place, shots: dice = 1}}
    board: {grid: square, size: 4 x 4}
    vehicles: {a: {at: D4, shots: D4 + 1}}
    rules: {r: {script: "value is_home(v: vehicle) = v.at == D4 and D4.row == 4 and v.at in [D4]"}}
    steps: |
      let n = roll a.shots + roll (D4 + 1) + sum(pool D4) + roll D4
      a.shots = 2 * D4
    dice: [1, 2, 3, 4]
    watch: {n: n, home: is_home(a)}
  watch: {n: 12, home: true}

an area is set as a whole:
  game: |
    rulesets: []
    kinds: {place: {height: int = 0}}
    board: {grid: square, size: 3 x 1, areas: {ridge: B1..C1}}
    watch: {heights: "[p.height for p in every place]"}
  command: run game.yaml --set C1.height=5 --set ridge.height=2
  watch: {heights: "0, 2, 5"}

a sweep tries one vehicle at each place of a rectangle:
  game: &lone |
    rulesets: []
    kinds: {vehicle: {at: place, heading: Direction = north}}
    board: {grid: hex, size: 3 x 3}
    vehicles: {a: {at: A1}}
    watch: {row: a.at.row, turn: "angle(a.heading, north)"}
  command: compare game.yaml --sweep a.at=B2..B3
  json: {columns: [{watch: {row: {"2": "1"}}}, {watch: {row: {"3": "1"}}}]}

a sweep of every direction leaves out those that hexes lack:
  game: *lone
  command: compare game.yaml --sweep "a.heading=every Direction"
  json: {columns: [{}, {}, {}, {watch: {turn: {"180": "1"}}}, {}, {}]}

# No word is reserved.

a file's own north:
  game: |
    rulesets: []
    enums: {Wind: [north, calm, east]}
    constants: {south: 3}
    kinds: {game: {deck: list of Wind}}
    state: {deck: [2 * north, east]}
    steps: |
      let wind = north
      let winds = [north, east]
      let west = south + 1
      expect north < east and north in winds and shift(north, 1) == calm
    watch: {wind: wind, west: west, deck: game.deck}
  watch: {wind: north, west: 4, deck: "north, north, east"}

a house rule adds to a file's own place:
  rules: |
    kinds: {place: {row: text = "stalls"}, Direction: {sign: int = 1}}
    rules: {r: {script: "value distance(a: place, b: place) = 7"}}
  files:
    more.yaml: |
      ruleset: more
      extends: [./rules.yaml]
      kinds: {place: {column: int = 9}}
      rules: {m: {script: "modify distance(a) by a.column"}}
  game: |
    rulesets: [./more.yaml]
    entities: {D6: {kind: place}, up: {kind: Direction}}
    steps: D6.column += up.sign
    watch: {far: "distance(D6, D6)", row: D6.row}
  watch: {far: 17, row: stalls}

in a game's own rules, its entities give way to every other meaning:
  game: |
    rulesets: []
    enums: {Side: [red, blue], mood: [calm, wild]}
    constants: {tank: 3}
    kinds: {vehicle: {side: Side = red, hull: int = 1}}
    vehicles: {red: {}, tank: {side: blue}, mood: {}, d6: {}, yes: {}}
    rules:
      r:
        script: |
          value reds() = count(v for v in every vehicle if v.side == red)
          value mix() = [red, blue] == [red, blue] and red != blue and count([2 * red]) == 2
          value twice() = 2 * tank
          value plain() = tank
          value temper() = mood.wild
          value die() = d6
          value sure() = yes
          value hull() = tank.hull + red.hull
    watch: {reds: reds(), mix: mix(), twice: twice(), plain: plain(), temper: temper(), die: die(), sure: sure(), hull: hull()}
  watch: {reds: 4, mix: true, twice: 6, plain: 3, temper: wild, die: d6, sure: true, hull: 2}

a file's own preferring:
  game: |
    rulesets: []
    constants: {preferring: 2}
    kinds: {vehicle: {n: int = 0}}
    vehicles: {a: {}}
    rules: {r: {script: "action preferring(v: vehicle, preferring: int in 1..3): v.n = preferring"}}
    players: {p: {controls: [a], plays: [preferring when preferring > 1 and 3 == preferring]}}
    steps: act(a)
    watch: {n: a.n}
  watch: {n: 3}

a hash in the key needs quotes:
  game: |
    rulesets: []
    kinds: {place: {wall: bool = false}}
    board:
      grid: hex
      key: {‹needs-quotes›#: {wall: true}}
      rows: |
        . # .
  says: ["to start a comment"]

a hash that has become a comment in the key:
  game: |
    rulesets: []
    kinds: {place: {wall: bool = false}}
    board:
      grid: hex
      key:
        #: {wall: true}
        w: {wall: true}
      rows: |
        . ‹bad-cell›# w
    watch: {at: B1}
  says: ["a bare `#` starts a comment"]

an area with a direction's name is one slip:
  game: |
    rulesets: []
    kinds: {vehicle: {at: place}}
    board: {grid: hex, size: 3 x 3, areas: {‹already-defined›west: A1..A3}}
    vehicles: {red: {at: west}}
    watch: {at: red.at}

the distance to an area:
  game: |
    rulesets: []
    board: {grid: hex, size: 5 x 5, areas: {goal: E1..E5}}
    watch: {gap: "distance(D5, ‹wrong-type›goal)"}
  says: ["min(distance(a, p) for p in goal)"]

a vehicle where a value wants its place:
  rules: |
    kinds: {vehicle: {at: place}}
    rules:
      r:
        script: |
          value is_high(p: place) = p.row == 1
          value is_up(v: vehicle) = is_high(‹wrong-type›v)
  says: ["write `v.at`"]

a new terrain lacks its row where it is added:
  files:
    base.yaml: |
      ruleset: base
      enums: {Ground: [sand, rock]}
      tables:
        going: {takes: {ground: Ground}, gives: int, key: ground, rows: {sand: 2, rock: 1}}
  rules: |
    extends: [./base.yaml]
    enums: {Ground: [‹missing-row›mud]}
  says: ["change: {tables: {going: {rows: {mud: ...}}}}"]

values in which nothing happens do not cut a story short:
  game: |
    rulesets: []
    board: {grid: hex, size: 100 x 100}
    rules: {r: {script: "value is_north(p: place) = p.row == 1"}}
    steps: |
      repeat 11: let n = count(p for p in every place if is_north(p))
      say "all surveyed"
  says: [all surveyed]
