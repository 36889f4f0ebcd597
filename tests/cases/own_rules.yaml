# Rules that a game holds itself.

a game needs no ruleset:
  game: |
    rulesets: []
    enums: {Coin: [heads, tails]}
    constants: {stake: 2}
    kinds: {gambler: {purse: int = 0}}
    presets: {rich: {kind: gambler, purse: 10}}
    tables:
      toss: {gives: Coin, key: roll d2, rows: {1: heads, 2: tails}}
    rules:
      betting:
        script: |
          action bet(g: gambler):
            g.purse += stake if toss() == heads else -stake
    entities: {ann: {like: rich}}
    steps: bet(ann)
    watch: {purse: ann.purse}
  command: simulate game.yaml --trials 1 --seed 1 --set stake=0
  json: {watch: {purse: {"10": 1}}}

its own rules lie over every column:
  rules: |
    constants: {need: 4}
    rules: {r: {script: "event check() -> int: return roll d6"}}
  files:
    harder.yaml: |
      ruleset: harder
      extends: [./rules.yaml]
      change: {constants: {need: 6}}
      rules: {fog: {script: "instead of check(): return roll d4"}}
  game: |
    change: {constants: {need: 2}}
    rules: {luck: {script: "instead of check(): return min(usual(), 2)"}}
    steps: let through = check() >= need
    watch: {through: through}
  command: compare game.yaml --with harder.yaml
  json: {columns: [{watch: {through: {"true": 5/6}}}, {watch: {through: {"true": 3/4}}}]}

its own name leaves a base's meaning alone:
  rules: |
    rules: {r: {script: "value low() -> int: return min(1, 2)"}}
  game: |
    rules: {mine: {script: "value min(a: int, b: int) -> int: return 9"}}
    watch: {theirs: low(), ours: "min(1, 2)"}
  watch: {theirs: 1, ours: 9}

two games in one folder keep their rules apart:
  game: |
    constants: {n: 1}
    steps: expect n == 1
  files:
    other.yaml: |
      game: Other
      rulesets: [./jeeps.yaml]
      constants: {n: 2}
      steps: expect n == 2
  command: test game.yaml other.yaml
  json: {passed: 2}

slips in its own rules:
  game: |
    change: {constants: {‹not-in-base›nothing_like_it: 1}}
    ‹unknown-key›prefer: [a, b]
    rules: {r: {script: "before ‹unknown-call›explode(v): pass"}}
  command: check game.yaml
  says: [none of this game's rulesets has, goes in a ruleset]

a constant of its own that nothing uses:
  game: |
    constants: {‹unused-constant›spare: 1, shots: 2}
    under: {medic: {steps: let n = shots}}
  command: check game.yaml --strict

a slip in its set-up is reported, though its own rules have met it first:
  game: |
    rulesets: []
    rules: {r: {script: "value f() = tank"}}
    entities: {tank: {kind: ‹unknown-type›tank}}
