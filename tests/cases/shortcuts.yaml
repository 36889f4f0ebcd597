# Each breaks what one of the solver's shortcuts might be tempted to assume.

a last call is not the result of an event that gives none:
  rules: |
    rules:
      r:
        script: |
          event ask() -> int: return choose(game, [1, 2])
          event outer() -> int?:
            ask()
            return none
  game: |
    players: {me: {controls: [game], wants: "true"}}
    steps: let x = outer()
    watch: {x: x}
  command: &odds odds game.yaml
  watch: {x: {none: "1"}}

an exploding die is followed further for a rare given:
  game: |
    steps: let n = roll d6!
    given: n > 20
    watch: {n: n}
  command: *odds
  says: ["Less than 10^-12"]

a given that no exploding die meets is impossible:
  game: |
    steps: let n = roll d6!
    given: ‹impossible-given›n == 6 or n % 6 == 0
    watch: {n: n}
  command: *odds

an always is held to a count that nothing else reads again:
  rules: |
    kinds: {game: {n: int = 0}}
    rules:
      r:
        script: |
          always(): game.n < 5 because "too many"
  game: |
    players: {me: {wants: m}}
    steps: |
      let m = choose(me, [game.n, 2])
      repeat 6:
        if roll d6 == 6: game.n += 1
    watch: {m: m}
  command: *odds
  fails: broken-always

vehicles that never meet add whole numbers to a fraction:
  rules: |
    kinds: {game: {score: number = 1/2}, vehicle: {hull: int = 3}}
  game: |
    vehicles: {a: {}, b: {}, c: {}, d: {}, e: {}, f: {}, g: {}, h: {}}
    steps: |
      repeat 2:
        for v in every vehicle:
          if roll d2 == 1: v.hull -= 1
          if v.hull == 1: game.score += 1
    watch: {none lost: game.score == 1/2}
  command: *odds
  watch: {none lost: {"true": 6561/65536}}

of two equal options, best play shuns the one that never ends:
  game: |
    players: {me: {wants: 0}}
    steps: |
      let waits = choose(me, [true, false])
      while waits: let face = roll d6
    watch: {waits: waits}
  command: *odds
  watch: {waits: {"false": "1"}}

it does so in a loop too, where the first way out is only likely to end:
  game: |
    players: {me: {wants: 0}}
    steps: |
      let way = 0
      while way == 0: way = choose(me, [0, 1, 2])
      if way == 1 and roll d6 == 1:
        while true: way = choose(me, [3, 4])
    watch: {way: way}
  command: *odds
  watch: {way: {"2": "1"}}

a third player, who wants nothing, gets on too:
  game: |
    players: {one: {wants: n}, two: {wants: 0}, three: {}}
    steps: |
      let n = 0
      if choose(one, [false, true]):
        while choose(three, [true, false]): pass
        n = choose(two, [2, 1])
    watch: {n: n}
  command: *odds
  watch: {n: {"1": "1"}}

the slack of an exploding die breaks no tie:
  game: |
    players: {me: {wants: n}}
    steps: |
      let gambles = choose(me, [true, false])
      let n = roll d6! if gambles else 4.2
    watch: {gambles: gambles}
  watch: {gambles: true}

a count without end gets slack under best play, even if the loop tests it:
  game: |
    players: {me: {wants: n > 3}}
    steps: |
      let n = 1
      while n > 0 and roll d6 > 3: n += choose(me, [1, 2])
    watch: {far: n > 3}
  command: *odds
  says: ["Less than 10^-12"]

a move's fixed argument may come from an exploding die:
  rules: |
    kinds: {game: {n: int = 0, gone: bool = false}}
    rules:
      r:
        script: "action go(n: int in 1..40): game.gone = true"
  game: |
    players: {me: {controls: [game], plays: [go(n=game.n)]}}
    steps: |
      game.n = roll d6!
      act(me)
    watch: {gone: game.gone}
  command: *odds
  watch: {gone: {"true": 139967/139968}}

a sample may keep a long list that nothing reads:
  rules: |
    kinds: {game: {log: list of int}}
  game: |
    steps: |
      repeat 1500: game.log += [1]
    watch: {done: "true"}
  command: simulate game.yaml --trials 1 --jobs 1

a watch leans on no guess that only the set-up would need:
  rules: &guess |
    constants: {guess: 3}
    kinds: {vehicle: {hull: int = 0, spare: int = 0}}
    assumed: {guess: no source gives it}
    rules:
      r:
        script: |
          after set_up():
            for v in every vehicle: v.spare = guess
          action mend(v: vehicle, n: int = guess): v.hull += n
  game: |
    vehicles: {van: {}}
    steps: van.hull = roll d6
    watch: {x: 0 if van.hull > 0 else guess}
  command: *odds
  json: {assumed: []}

a result leans on a guess by way of set_up:
  rules: *guess
  game: |
    vehicles: {van: {}}
    watch: {x: van.spare}
  command: *odds
  json: {assumed: [guess]}

and by way of the default of an action that a player takes:
  rules: *guess
  game: |
    vehicles: {van: {}}
    players: {me: {controls: [van], wants: van.hull}}
    steps: act(me)
    watch: {x: van.hull}
  command: *odds
  json: {assumed: [guess]}

twenty dice with their ones rolled again are tallied, not listed:
  game: |
    steps: |
      let first = pool 20d6
      let kept = [roll d6 if d == 1 else d for d in first]
    watch: {all hit: count(d for d in kept if d >= 4) == 20}
  command: odds game.yaml --max-states 5000
  watch: {all hit: {"true": 79792266297612001/3833759992447475122176}}

so are two pools that are joined:
  game: |
    steps: |
      let dice = pool 10d6 + pool 10d8
      let misses = count(dice) - count(d for d in dice if d > 4)
    watch: {no hit: misses == 20}
  command: odds game.yaml --max-states 5000
  watch: {no hit: {"true": 1/59049}}

a tally waits for what it is compared with:
  game: |
    steps: |
      let bar = 9
      let dice = [roll d2 + 1 for i in 1..2]
      bar = 2
    watch: {hits: count(d for d in dice if d > bar)}
  command: *odds
  watch: {hits: {"0": 1/4, "1": 1/2, "2": 1/4}}

weather that all share does not join the vehicles:
  rules: |
    kinds: {game: {fog: bool = false}, vehicle: {hull: int = 3}}
  game: |
    vehicles: {a: {}, b: {}, c: {}, d: {}, e: {}, f: {}, g: {}, h: {}, i: {}, j: {}, k: {}, l: {}}
    steps: |
      game.fog = roll d2 == 1
      let rounds = roll d2 + 1
      repeat rounds:
        for v in every vehicle:
          if v.hull > 1 and roll d2 <= (1 if game.fog else 2): v.hull -= roll d2 - 1
    watch: {clear and unhurt: not game.fog and all(v.hull == 3 for v in every vehicle)}
  command: odds game.yaml --max-states 50000
  watch: {clear and unhurt: {"true": 4097/274877906944}}

a die for each hit, when there may be no hit:
  game: |
    steps: |
      let hits = roll d2 - 1
      let wounds = [roll d2 for i in 1..hits]
    watch: {damage: sum(wounds)}
  command: *odds
  watch: {damage: {"0": 1/2, "1": 1/4, "2": 1/4}}

a tally within a tally is of the whole list:
  game: |
    steps: |
      let xs = [roll 2d2 for i in 1..3]
      let n = count(x for x in xs if x > count(xs))
    watch: {n: n}
  command: *odds
  watch: {n: {"0": 27/64, "1": 27/64, "2": 9/64, "3": 1/64}}

a join that is only counted is held to the limit on items:
  game: |
    steps: let xs = [1 for i in 1..60000] + [1 for i in 1..60000] + [roll d2]
    watch: {n: count(xs)}
  command: *odds
  fails: limit

and a count that is made again and again to the limit on operations:
  game: |
    steps: |
      let xs = [1 for i in 1..900] + [roll d2]
      let t = 0
      repeat 2000: t += count(x for x in xs if x > 1)
    watch: {t: t}
  command: *odds
  fails: limit

the far end of an exploding die is no way out of a loop:
  game: |
    players: {me: {wants: "true"}}
    steps: |
      let z = 0
      while choose(me, [1, 2]) == 1: z = roll d6! % 2
    watch: {z: z}
  watch: {z: 0}

slack beyond a slow loop breaks no tie:
  game: |
    kinds: {game: {n: int = 0}}
    players: {me: {wants: "true"}}
    steps: |
      let a = choose(me, [1, 2])
      if a == 1:
        while roll d1000 != 1: let b = choose(me, [1, 2])
        game.n = roll d6! % 2
      else:
        while roll d2000 != 1: let b = choose(me, [1, 2])
    watch: {a: a}
  command: *odds
  json: {numbers: {a: {mean: "1"}}}

a huge penalty does not let slack hide a real difference:
  game: |
    players: {me: {wants: n}}
    steps: |
      let a = choose(me, [1, 2])
      let n = a
      let z = roll d6! % 2
      if choose(me, [1, 2]) == 2: n = -1000000000000000
    watch: {a: a}
  command: *odds
  json: {numbers: {a: {mean: "2"}}}

a large pool that is filtered may be used as a list at once:
  game: |
    steps: |
      let high = [d for d in pool 4d6 if d > 3]
      let best = max(high + [0])
      let which = first(d for d in [roll d6 for i in 1..3] if d > 5)
    watch: {best: best, which: which}
  command: *odds
  watch: {best: {"0": 1/16, "4": 175/1296, "5": 41/144, "6": 671/1296}, which: {none: 125/216, "6": 91/216}}
