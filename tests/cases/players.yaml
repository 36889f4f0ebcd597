# The options of a decision show in the message about a choice that is not among them.

a player is offered the actions of all they control, as defined, with the last argument varying fastest:
  rules: &yard |
    enums: {Side: [left, right]}
    kinds:
      game: {n: int = 0, log: list of int}
      vehicle: {fuel: int = 2}
      occupant: {awake: bool = true}
      weapon: {}
    tactics:
      tidy: [doze when o.vehicle == none, turn(side=right), doze]
    rules:
      r:
        script: |
          action doze(o: occupant): o.awake = false
          forbid doze(o) when not o.awake because "{o} is asleep"
          action turn(v: vehicle, side: Side) costs 1 from v.fuel: game.n += 1 if side == left else 10
          action rain(): game.log += [1]
          forbid rain() when count(game.log) > 0 because "it has rained"
          action oil(w: weapon): pass
  game: |
    vehicles:
      jeep: {occupants: {ann: {}}, weapons: {gun: {}}}
      van: {occupants: {bob: {}}}
      truck: {occupants: {cy: {}}}
    players: {reds: {controls: [van, jeep]}}
    choices: [‹wrong-choices›x]
    steps: act(reds)
  says: ["options are: pass, doze(ann), doze(bob), turn(jeep, left), turn(jeep, right), turn(van, left), turn(van, right), rain(), oil(gun)."]

a vehicle is offered its own actions, and those of its player's people who are in it or were set up in it:
  rules: *yard
  game: |
    vehicles:
      jeep: {occupants: {ann: {}}}
      van: {occupants: {bob: {}, di: {}}}
      truck: {occupants: {cy: {}}}
    players: {reds: {controls: [van, jeep]}, blues: {controls: [truck]}}
    choices: [‹wrong-choices›x]
    steps: ann.vehicle = none; bob.vehicle = jeep; cy.vehicle = jeep; act(jeep)
  says: ["options are: pass, doze(ann), doze(bob), turn(jeep, left), turn(jeep, right).", "reds, for jeep"]

any other entity is offered only its own:
  rules: *yard
  game: |
    vehicles: {jeep: {occupants: {ann: {}, bob: {}}}}
    players: {reds: {controls: [jeep]}}
    choices: [‹wrong-choices›x]
    steps: act(bob)
  says: ["options are: pass, doze(bob)."]

options come in the order of may, which fixes arguments and sees them in its when:
  rules: *yard
  game: |
    vehicles: {jeep: {occupants: {ann: {}, bob: {}}}}
    players: {reds: {controls: [jeep], may: [rain, turn(side=right), doze when o != ann, turn]}}
    choices: [‹wrong-choices›x]
    steps: act(reds)
  says: ["options are: pass, rain(), turn(jeep, right), doze(bob), turn(jeep, left)."]

may_not leaves moves aside, and lets in a house rule's action:
  rules: *yard
  files:
    more.yaml: |
      ruleset: more
      extends: [./rules.yaml]
      rules: {m: {script: "action honk(v: vehicle): pass"}}
  game: |
    vehicles: {jeep: {occupants: {ann: {}, bob: {}}}}
    players: {reds: {controls: [jeep], may_not: [rain, turn(side=left), doze when o == ann]}}
    choices: [‹wrong-choices›x]
    steps: act(reds)
  command: run game.yaml --with more.yaml
  says: ["options are: pass, doze(bob), turn(jeep, right), honk(jeep)."]

an argument starts from its default, and none comes last:
  rules: |
    enums: {Side: [left, mid, right]}
    rules:
      r:
        script: |
          action a(side: Side = mid): pass
          action b(v: vehicle, other: vehicle?): pass
          action c(km: int in [3, 1, 2] = 2): pass
          action d(km: int = 4): pass
          action e(fast: bool): pass
  game: |
    vehicles: {jeep: {}, van: {}}
    players: {reds: {controls: [jeep]}}
    choices: [‹wrong-choices›x]
    steps: act(reds)
  says: ["pass, a(), a(left), a(right), b(jeep, jeep), b(jeep, van), b(jeep, none), c(), c(3), c(1), d(), e(false), e(true)."]

a number with no list and no default leaves its action out, with a note:
  rules: |
    rules: {r: {script: "action drive(km: int): pass"}}
  game: |
    players: {reds: {plays: random}}
    steps: let acted = act(reds)
    watch: {acted: acted}
  watch: {acted: false}
  says: ["No player takes `drive`"]

act gives whether they acted, and take_turn goes on until they decline:
  rules: *yard
  game: |
    vehicles: {jeep: {fuel: 9}}
    players: {reds: {controls: [jeep]}}
    choices: ["turn(jeep, left)", pass, "turn(jeep, right)", rain(), pass]
    steps: |
      let both = [act(reds), act(reds)]
      take_turn(reds)
    watch: {both: both, n: game.n}
  watch: {both: "true, false", n: 11}

a tactic takes its first permitted move with the first arguments, and declines only when there is none:
  rules: *yard
  game: |
    vehicles: {jeep: {occupants: {ann: {}, bob: {}}}}
    occupants: {cy: {}}
    players: {reds: {controls: [jeep, cy], plays: tidy}}
    steps: take_turn(reds)
  json: {choices: [doze(cy), "turn(jeep, right)", "turn(jeep, right)", doze(ann), doze(bob), pass]}

a tactic keeps to may and may_not, and takes the first option of a choose:
  rules: *yard
  game: |
    vehicles: {jeep: {}}
    players: {reds: {controls: [jeep], may_not: [turn(side=left)], plays: [turn]}}
    steps: take_turn(reds); game.n += choose(jeep, [300, 500])
    watch: {n: game.n}
  watch: {n: 320}

a house rule may change a tactic:
  rules: *yard
  files:
    more.yaml: |
      ruleset: more
      extends: [./rules.yaml]
      change: {tactics: {tidy: [turn]}}
  game: |
    vehicles: {jeep: {}}
    players: {reds: {controls: [jeep], plays: tidy}}
    steps: take_turn(reds)
    watch: {n: game.n}
  command: run game.yaml --with more.yaml
  watch: {n: 2}

random picks evenly, and declining is one option:
  rules: *yard
  game: &one_act |
    vehicles: {jeep: {}}
    players: {reds: {controls: [jeep], wants: game.n, may: [turn]}}
    steps: act(reds)
    watch: {n: game.n}
  command: odds game.yaml --plays reds=random
  json: {watch: {n: {"0": 1/3, "1": 1/3, "10": 1/3}}}

best is the default:
  rules: *yard
  game: *one_act
  watch: {n: 10}

best makes the most of its own wants less the other's:
  rules: *yard
  game: |
    players: {reds: {wants: game.n}, blues: {wants: game.n * game.n}}
    steps: game.n = choose(reds, [3, 2, 1, -1])
    watch: {n: game.n}
  watch: {n: 1}

among equals best declines, or takes the first:
  rules: *yard
  game: |
    vehicles: {jeep: {}}
    players: {reds: {controls: [jeep], wants: game.n > 100}}
    steps: act(reds); game.n += choose(reds, [5, 300, 200])
    watch: {n: game.n, fuel: jeep.fuel}
  watch: {n: 300, fuel: 2}

with no player, choose takes the first option and act declines, with a note:
  rules: *yard
  game: |
    vehicles: {jeep: {}}
    steps: take_turn(jeep); game.n += choose(jeep, [7, 8])
    watch: {n: game.n}
  watch: {n: 7}
  says: ["No player controls `jeep`"]

choices decide even where no player does, and a decision with one option takes no entry:
  rules: *yard
  game: |
    vehicles: {jeep: {fuel: 1}}
    steps: take_turn(jeep); game.n += choose(jeep, [100]) + choose(game, 1..3, "How many?")
    watch: {n: game.n}
  command: run game.yaml --choices "turn(jeep, right), 3"
  watch: {n: 113}
  says: ["How many?"]

choices overrule a tactic:
  rules: *yard
  game: |
    vehicles: {jeep: {}}
    players: {reds: {controls: [jeep], plays: tidy}}
    choices: ["turn(jeep, left)", pass]
    steps: take_turn(reds)
    watch: {n: game.n}
  watch: {n: 1}

a choice left over is an error:
  game: |
    choices: [1, ‹wrong-choices›2]
    steps: let n = choose(game, [1, 2])

so is one too few:
  game: |
    choices: []
    steps: let n = ‹wrong-choices›choose(game, [1, 2])

with no choices, players or dice, an expect must hold whatever is chosen:
  rules: *yard
  game: |
    vehicles: {jeep: {}}
    steps: |
      take_turn(jeep)
      expect game.n <= 20
      expect ‹unmet-expectation›game.n != 11
  command: test game.yaml

with players it need only hold as they play:
  rules: *yard
  game: |
    vehicles: {jeep: {}}
    players: {reds: {controls: [jeep], plays: tidy}}
    steps: take_turn(jeep); expect game.n == 20
  command: test game.yaml
  json: {passed: 1}

verify tries what no player would:
  rules: *yard
  game: |
    vehicles: {jeep: {}}
    players: {reds: {controls: [jeep], plays: [turn(side=right)]}}
    steps: act(reds)
    never: [game.n == 1]
  command: verify game.yaml --depth 0
  fails: broken-never

allied is whether one player controls both:
  game: |
    vehicles: {jeep: {occupants: {ann: {}}}, van: {}, truck: {}, wreck: {}}
    players: {reds: {controls: [jeep, van, game]}, blues: {controls: [truck]}}
    steps: |
      expect allied(jeep, van) and allied(ann, van) and allied(game, jeep) and allied(reds, ann) and allied(van, van)
      expect not (allied(jeep, truck) or allied(reds, blues) or allied(jeep, wreck) or allied(wreck, wreck))
      ann.vehicle = truck
      expect allied(ann, jeep) and not allied(ann, truck)

no entity has two players, and two at most want something:
  game: |
    vehicles: {jeep: {occupants: {ann: {}}}}
    players:
      a: {controls: [jeep, jeep], wants: 1}
      b: {controls: [‹conflict›ann], wants: 1}
      c: {‹misplaced›wants: 1}

deciding is not allowed in values, conditions or set_up:
  rules: |
    rules:
      r:
        script: |
          value mood(v: vehicle) = ‹impure›choose(v, [1, 2])
          action go(v: vehicle): pass
          forbid go(v) when ‹impure›act(v) because "no"
          after set_up(): ‹impure›take_turn(game)

a ruleset keeps its own names:
  rules: |
    rules: {r: {script: "value choose(n: int) = n\nvalue allied() = true"}}
  game: |
    steps: expect choose(2) == 2 and allied()

a player may share the name of an enum's member:
  rules: |
    enums: {Side: [allies, axis]}
    kinds: {vehicle: {side: Side = axis}}
  game: |
    vehicles: {jeep: {side: allies}}
    players: {allies: {controls: [jeep], wants: jeep.side == axis}}
    steps: |
      expect allies == jeep.side and jeep.side in [allies] and allied(allies, jeep)
      jeep.side = choose(allies, [allies, axis])
      expect jeep.side == axis

a player is never taken for a constant of the same name:
  game: |
    players: {moves_per_turn: {plays: random}}
    steps: let n = choose(moves_per_turn, [1, 2]) + moves_per_turn
    watch: {n: ‹ambiguous-name›moves_per_turn}

slips in the shape of a player:
  game: |
    vehicles: {jeep: {}, van: {}}
    players:
      a: {controls: ‹wrong-shape›jeep, may: ‹wrong-shape›stand, plays: ‹wrong-shape›stand}
      b:
        controls: ‹wrong-shape›jeep, van
        ‹wrong-shape›may:
        may_not: ‹wrong-shape›stand when allied(o, van), stand
        wants: jeep.armor ‹syntax›= 0
      c: ‹wrong-shape›[jeep]
  says: ["write `[jeep, van]`", 'write `[\"stand when allied(o, van)\", stand]`', "to compare, write `==`"]

slips in moves:
  rules: *yard
  game: |
    vehicles: {jeep: {}}
    players:
      reds:
        plays:
          - turn ‹syntax›if v.fuel > 1
          - turn‹syntax›, doze
          - ‹syntax›pass
          - ‹syntax›not turn
          - ‹syntax›turn left
          - turn(‹wrong-arguments›left)
          - turn(‹wrong-arguments›side == left)
          - ‹unknown-call›tidy
          - ‹unknown-call›trun
          - ‹wrong-shape›turn: left
  says: ["write `side=left`", "write `plays: tidy`", "did you mean `turn`?"]

moves that can never be taken:
  rules: |
    rules:
      r:
        script: |
          action doze(o: occupant): pass
          action drive(v: vehicle, km: int): pass
          action turn(v: vehicle, times: int in 1..3): pass
          action honk(v: vehicle): pass
    tactics: {sleepy: [doze]}
  game: |
    vehicles: {jeep: {}, van: {}}
    players:
      reds:
        controls: [jeep]
        may:
          - ‹move-never-taken›doze
          - ‹move-never-taken›drive
          - drive(km=2)
          - ‹move-never-taken›turn(v=van)
          - ‹move-never-taken›turn(times=4)
          - ‹move-never-taken›turn when times == 1 and times == 2
        plays: [turn, ‹move-never-taken›turn(times=2), ‹move-never-taken›honk]
      ‹move-never-taken›blues: {controls: [van], plays: sleepy}
    choices: [‹move-never-taken›trun(jeep)]
    steps: act(reds); act(blues)
  command: check game.yaml --strict

players who make no difference:
  rules: *yard
  game: |
    vehicles: {jeep: {}, van: {}, truck: {}}
    players:
      ‹idle-player›reds: {controls: [jeep]}
      ‹idle-player›blues: {controls: [van], plays: tidy}
      greens: {controls: [truck]}
    steps: act(jeep)
  command: check game.yaml --strict

the odds say so too:
  rules: *yard
  game: |
    players: {reds: {}}
    steps: game.n = choose(reds, [1, 2])
    watch: {n: game.n}
  command: odds game.yaml
  says: ["`reds` plays best but wants nothing"]

players that the rules ask, or that foil the other, are not idle:
  rules: |
    rules: {r: {script: "event duck(v: vehicle) -> int: return choose(v, [1, 2])"}}
  game: |
    vehicles: {jeep: {}, van: {}}
    players: {reds: {controls: [jeep], wants: n}, blues: {controls: [van]}}
    steps: let n = duck(jeep) + duck(van)
  command: check game.yaml --strict

a constant that only a tactic or a player uses is used:
  rules: |
    constants: {a: 1, b: 2, c: 3, d: 4, ‹unused-constant›e: 5}
    rules: {r: {script: "action go(km: int): pass"}}
    tactics: {far: [go(km=a) when km < b]}
    examples:
      e:
        players: {reds: {wants: c, may: [go(km=d)]}}
        steps: expect true; act(reds)

an expectation has to hold only as the players play:
  game: |
    players: {me: {wants: n}}
    steps: |
      let n = choose(me, [1, 2]) + roll d2
      expect n > 2
    watch: {n: n}
  command: odds game.yaml
  json: {watch: {n: {"3": 1/2, "4": 1/2}}}

an expectation that best play can miss fails, with the way there:
  game: |
    players: {me: {wants: n}}
    steps: |
      let n = choose(me, [1, 2]) + roll d2
      expect n > 3
  command: odds game.yaml
  fails: unmet-expectation
  json: {dice: [1], choices: ["2"]}

best play does not shun an option for being long:
  game: |
    players: {me: {wants: n}}
    steps: |
      let n = 15
      if choose(me, [false, true]):
        n = 0
        while roll d20 > 1: n += 1
    watch: {gambled: n != 15}
  command: odds game.yaml
  says: [Less than 10^-12]

best play counts the far end of an exploding die:
  game: |
    players: {me: {wants: n}}
    steps: |
      let gambles = choose(me, [false, true])
      let n = (1000000 if roll d6! > 40 else 0) if gambles else 1
    watch: {gambles: gambles}
  command: odds game.yaml
  json: {watch: {gambles: {"true": "1"}}}

players with no steps to play:
  game: |
    rulesets: []
    vehicles: {red: {}}
    players: {reds: {controls: [red], wants: 1}}
    watch: {one: 1}
  command: simulate game.yaml --trials 10 --seed 1
  says: ["has no `steps:`, so nobody plays"]
