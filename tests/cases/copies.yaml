# `copies`, and tactics with `preferring`.

copies take the places of an area in order:
  rules: &lorries |
    constants: {convoy: 1}
    kinds:
      vehicle: {at: place?, load: int = 1}
      occupant: {awake: bool = true, post: place?}
    presets:
      lorry: {kind: vehicle, load: 2, occupants: {crew: {copies: 2}}}
      pair: {like: lorry, copies: 2}
      van: {kind: vehicle, load: 7}
  game: |
    board: {grid: square, size: 3 x 4, areas: {depot: [C2, A1..A2]}}
    vehicles:
      red: {like: lorry, copies: 2 * convoy, at: depot, occupants: {crew: {post: B1..B4}}}
    watch: {at: "[v.at for v in red]", posts: "[o.post for v in red for o in v.occupants]"}
  watch: {at: "C2, A1", posts: "B1, B2, B3, B4"}

too few places is one error:
  rules: *lorries
  game: |
    board: {grid: square, size: 3 x 3}
    vehicles: {red: {copies: 4, at: ‹bad-value›A1..A3}}

what is said of one copy comes after what is said of all:
  rules: *lorries
  game: &convoy |
    vehicles: {red: {like: pair}, blue: {like: van}}
    watch:
      loads: "[v.load for v in every vehicle]"
      awake: count(o for o in every occupant if o.awake)
  command: run game.yaml --set red_2.load=5 --set red.load=3 --set red.crew.awake=false --set red_1.crew_2.awake=true
  watch: {loads: "3, 5, 7", awake: 1}

how many are aboard is a figure too:
  rules: *lorries
  game: *convoy
  command: run game.yaml --set red.crew.copies=3
  watch: {awake: 6}

one copy is made like another preset:
  rules: *lorries
  game: *convoy
  command: run game.yaml --set red_2=van
  watch: {loads: "2, 7, 7", awake: 2}

a question asks for copies of what had none:
  rules: *lorries
  game: *convoy
  command: run game.yaml --set blue.copies=2
  watch: {loads: "2, 2, 7, 7"}

after_set_up takes them all:
  rules: *lorries
  game: |
    vehicles: {red: {copies: 2}}
    after_set_up: {red: {load: 4}, red_2: {load: 6}}
    watch: {loads: "[v.load for v in red]"}
  watch: {loads: "4, 6"}

an entry is checked though it has no copies:
  rules: *lorries
  game: |
    vehicles: {red: {copies: 0, ‹unknown-field›laod: 2}}

counts that cannot be:
  rules: *lorries
  game: |
    vehicles:
      a: {copies: ‹bad-value›-1}
      b: {copies: ‹limit›1001}
      c: {copies: ‹wrong-type›1.5}

a copy with the name of something else:
  rules: *lorries
  game: |
    vehicles: {red: {copies: 2}, ‹already-defined›red_2: {}}

the list has no fields:
  rules: *lorries
  game: |
    vehicles: {red: {copies: 2}}
    steps: red.‹unknown-field›load = 2
  says: [red_1.load]

a sweep says which entries it does not reach:
  rules: *lorries
  game: |
    vehicles: {red: {copies: 2}, blue: {like: red}}
    watch: {load: sum(v.load for v in red + blue)}
  command: compare game.yaml --sweep red.load=1,2
  says: ["Setting `red.load` does not change `blue`, which is a copy of `red`"]

moves that a preference hides:
  rules: &loading |
    kinds: {vehicle: {load: int = 0}}
    rules: {r: {script: "action fill(v: vehicle, n: int in 1..3): v.load = n"}}
  game: |
    vehicles: {a: {}}
    tactics: {greedy: [fill when n < 3 preferring n, fill preferring -n, ‹move-never-taken›fill preferring n]}
    players: {p: {controls: [a], plays: greedy}}
    steps: act(a)
  command: check game.yaml --strict
  says: [to break ties]

slips in a preference:
  rules: *loading
  game: |
    vehicles: {a: {}}
    players:
      p:
        controls: [a]
        may: [fill preferring ‹misplaced›n]
        plays: [fill preferring n ‹syntax›when n > 1, fill preferring ‹wrong-type›n > 1, fill preferring ‹impure›roll d6]
