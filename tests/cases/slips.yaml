one slip makes one error, whatever uses it:
  rules: |
    kinds:
      vehicle:
        hull: ‹unknown-type›intt = 3
    rules:
      a:
        script: |
          event dent(v: vehicle)‹syntax›
            v.hull -= 1
          value b(v: ‹unknown-type›vehcle) = v.hull + 1
          ‹syntax›evnt c(): pass
      d:
        script: |
          after dent(v): c()
          value e(v: vehicle) = b(v) + v.hull > ‹unknown-name›nope

a misspelt section is read as what was meant:
  rules: |
    ‹unknown-key›constnts: {speed: 1}
    rules:
      r:
        ‹unknown-key›scirpt: value v() = speed + ‹unknown-name›sped

a dropped section leaves no echoes:
  rules: |
    constants: ‹wrong-shape›[speed]
    rules: {r: {script: value v() = speed}}

places in folded, escaped and wide text:
  game: |
    vehicles: {jeep: {}}
    watch:
      folded: >
        jeep.armor +
        jeep.‹unknown-field›armr
      wrapped: jeep.armor
        + jeep.‹unknown-field›armr
      escapes: "\"\u00e9\\n😀\" == \"\t\" or \
        jeep.‹unknown-field›ablze"
      doubled: '''it'' == ''x'' or jeep.‹unknown-field›ablze'
  command: check game.yaml

reserved words:
  rules: |
    enums: {Size: [small, ‹reserved-word›none]}
    kinds: {vehicle: {‹reserved-word›pool: int = 0}}
    rules:
      r:
        script: |
          event a(‹reserved-word›roll: int): pass
          event b():
            let ‹reserved-word›can = 1
          event ‹reserved-word›fail(): pass

statements out of place:
  rules: |
    kinds: {game: {n: int = 0}}
    constants: {limit: 1}
    rules:
      r:
        script: |
          value v() = limit
          event e(x: int):
            ‹no-effect›v()
            ‹no-effect›game.n == 1
            ‹not-assignable›limit = 2
            let ‹already-defined›x = 1
            let y = ‹wrong-type›[]
            ‹misplaced›expect true
            ‹misplaced›usual()
            if x > 1: ‹misplaced›break
            return ‹wrong-type›3

a local lasts for its block:
  game: |
    steps: |
      if true:
        let n = 1
      let m = ‹unknown-name›n
      let n = 2
  command: check game.yaml

what must be pure:
  rules: |
    kinds: {game: {n: int = 0}, occupant: {moves: int = 1}}
    tables:
      rolled: {gives: int, key: roll d2, rows: {1-2: 1}}
      via: {gives: int, key: 1, rows: {1: rolled()}}
    rules:
      r:
        script: |
          value a() -> int:
            ‹impure›game.n = 1
            return ‹impure›via()
          instead of a(): return ‹impure›pick([1])
          modify a() by ‹impure›roll d6
          action b(o: occupant) costs ‹impure›roll d2 from o.moves: pass
          always: ‹impure›rolled() > 0 because "x"

what must be constant:
  rules: |
    constants: {a: ‹not-constant›roll d6}
    kinds: {vehicle: {n: int = count(‹not-constant›every vehicle)}}

constants that cannot be worked out:
  rules: |
    constants:
      b: c + 1
      c: ‹circular›b
      d: ‹bad-value›1 / 0
      e: d + b

hooks on the wrong sort of thing:
  rules: |
    extends: [./jeeps.yaml]
    rules:
      r:
        script: |
          forbid ‹bad-hook›dent(v) because "x"
          before ‹bad-hook›wrecked(v): pass
          modify ‹bad-hook›wrecked(v) by 1
          modify ‹bad-hook›stand(o) by 1
          modify dent.‹bad-hook›cost(v) by 1
          after dent(v, ‹bad-hook›extra): pass
          after dent(‹bad-hook›v: vehicle): pass
          after dent(v), ‹bad-hook›stand(o): pass
          ‹missing-return›instead of wrecked(v): pass

tables that do not add up:
  rules: |
    enums: {Size: [small, large]}
    tables:
      a: {takes: {s: Size}, key: ‹missing-row›s, rows: {small: pass}}
      b: {key: roll d6, rows: {‹bad-row›4-1: pass, else: pass}}
      c: {key: roll d6, rows: {‹bad-row›small: pass, else: pass}}
      d: {key: 1, column: ‹missing-row›roll d4, columns: [1, 2-3], rows: {1: [pass, pass]}}
      e: {key: 1, column: 1, columns: [1, 2], rows: {‹bad-row›1: [pass]}}
      f: {key: ‹missing-row›roll 1000d1000, rows: {1-999999: pass}}
      g: {key: "‹missing-row›sum(highest(pool 4d6, 3))", rows: {4-18: pass}}
  says: [large, 1000000, "no row for 3,"]

YAML cuts at a comma:
  game: |
    explore: [‹needs-quotes›hit(jeep, rear)]
  command: check game.yaml

YAML cuts at a hash:
  rules: |
    rules:
      r:
        text: ‹needs-quotes›Gunner #2 is hit.

a comment after a text is a warning:
  rules: |
    rules:
      r:
        text: ‹cut-by-comment›Roll on chart # 2.

YAML splits a cell that has a block:
  rules: |
    tables:
      t:
        key: roll d2
        rows:
          1: pass
          2:
            ‹needs-quotes›if true: pass

a script below its key with no bar:
  rules: |
    rules:
      r:
        script:
          event a():
            pass
  fails: needs-bar
  says: ["script: |"]

a second document:
  rules: |
    title: One
    ‹yaml›---
    title: Two

a tag:
  rules: |
    title: ‹yaml›!!python/object/apply:os.getcwd []

a merge key:
  game: |
    vehicles: {jeep: {‹yaml›<<: {armor: 1}}}

the designer's own keys, anywhere:
  game: |
    x-author: {any: [thing]}
    vehicles: {jeep: {x-painted: green}, x-spare: {}}
    watch: {x-ray: count(every vehicle)}
  watch: {x-ray: 1}

copies of each other:
  game: |
    vehicles: {‹circular›a: {like: b}, b: {like: a}}
  command: check game.yaml

a name that a script could not say:
  game: |
    vehicles: {‹bad-name›T-34: {}}
  command: check game.yaml
  says: [T_34]

a field of a ruleset that is not loaded:
  game: |
    rulesets: [./sandbags.yaml]
    vehicles: {jeep: {‹unknown-field›sandbagged: true}}
  command: run game.yaml --rules jeeps.yaml
  says: ["under: {sandbags: {sandbagged: ...}}"]

a set-up that breaks an always is found without playing:
  rules: |
    rules:
      r:
        script: |
          always(v: vehicle): count(v.occupants) > 0 because "{v} is empty"
  game: |
    vehicles: {‹broken-always›jeep: {}}
    steps: fail "never played"
  command: check game.yaml
