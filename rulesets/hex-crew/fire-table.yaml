enums:
  # PTC: pin check. NMC, MC1 to MC4: morale checks. K1 to K4: K/#. KIA1 to KIA7: #KIA.
  FireResult: [miss, PTC, NMC, MC1, MC2, MC3, MC4, K1, K2, K3, K4, KIA1, KIA2, KIA3, KIA4, KIA5, KIA6, KIA7]

tables:
  fire_table:
    cite: A7.3
    text: Roll two dice, and read the modified total in the highest column that the firepower reaches.
    takes: {firepower: number, total: int}
    gives: FireResult
    key: total
    column: floor(firepower)
    columns: [1, 2-3,  4-5,  6-7,  8-11, 12-15, 16-19, 20-23, 24-29, 30-35, 36+]
    rows:
      <=0: [KIA1, KIA2, KIA2, KIA3, KIA3, KIA3, KIA4, KIA4, KIA5, KIA6, KIA7]
      1:   [K1,   KIA1, KIA1, KIA2, KIA2, KIA2, KIA3, KIA3, KIA4, KIA5, KIA6]
      2:   [MC1,  K1,   K2,   KIA1, KIA1, KIA1, KIA2, KIA2, KIA3, KIA4, KIA5]
      3:   [MC1,  MC1,  MC2,  K2,   K2,   K3,   KIA1, KIA1, KIA2, KIA3, KIA4]
      4:   [NMC,  MC1,  MC1,  MC2,  MC2,  MC3,  K3,   K4,   KIA1, KIA2, KIA3]
      5:   [PTC,  NMC,  MC1,  MC1,  MC2,  MC2,  MC3,  MC4,  K4,   KIA1, KIA2]
      6:   [miss, PTC,  NMC,  MC1,  MC1,  MC2,  MC2,  MC3,  MC4,  K4,   KIA1]
      7:   [miss, miss, PTC,  NMC,  MC1,  MC1,  MC2,  MC2,  MC3,  MC4,  K4]
      8:   [miss, miss, miss, PTC,  NMC,  MC1,  MC1,  MC2,  MC2,  MC3,  MC4]
      9:   [miss, miss, miss, miss, PTC,  NMC,  MC1,  MC1,  MC2,  MC2,  MC3]
      10:  [miss, miss, miss, miss, miss, PTC,  NMC,  MC1,  MC1,  MC2,  MC2]
      11:  [miss, miss, miss, miss, miss, miss, PTC,  NMC,  MC1,  MC1,  MC2]
      12:  [miss, miss, miss, miss, miss, miss, miss, PTC,  NMC,  MC1,  MC1]
      13:  [miss, miss, miss, miss, miss, miss, miss, miss, PTC,  NMC,  MC1]
      14:  [miss, miss, miss, miss, miss, miss, miss, miss, miss, PTC,  NMC]
      15+: [miss, miss, miss, miss, miss, miss, miss, miss, miss, miss, PTC]

  fire_effect:
    cite: A7.3
    text: What each result of the fire table does to the units attacked.
    takes: {result: FireResult, people: list of occupant, angle: Angle}
    key: result
    rows:
      miss: {label: No effect, script: pass}
      PTC: {label: Pin check, script: pin_checks(people)}
      NMC: {label: Morale check, script: "morale_checks(people, 0, angle)"}
      MC1: {label: Morale check at +1, script: "morale_checks(people, 1, angle)"}
      MC2: {label: Morale check at +2, script: "morale_checks(people, 2, angle)"}
      MC3: {label: Morale check at +3, script: "morale_checks(people, 3, angle)"}
      MC4: {label: Morale check at +4, script: "morale_checks(people, 4, angle)"}
      K1: {label: One unit reduced and checks at +1, script: "reduce_one(people, 1, angle)"}
      K2: {label: One unit reduced and checks at +2, script: "reduce_one(people, 2, angle)"}
      K3: {label: One unit reduced and checks at +3, script: "reduce_one(people, 3, angle)"}
      K4: {label: One unit reduced and checks at +4, script: "reduce_one(people, 4, angle)"}
      KIA1: {label: One unit killed and the rest broken, script: "kill_units(people, 1, angle)"}
      KIA2: {label: Two units killed and the rest broken, script: "kill_units(people, 2, angle)"}
      KIA3: {label: Three units killed and the rest broken, script: "kill_units(people, 3, angle)"}
      KIA4: {label: Four units killed and the rest broken, script: "kill_units(people, 4, angle)"}
      KIA5: {label: Five units killed and the rest broken, script: "kill_units(people, 5, angle)"}
      KIA6: {label: Six units killed and the rest broken, script: "kill_units(people, 6, angle)"}
      KIA7: {label: Seven units killed and the rest broken, script: "kill_units(people, 7, angle)"}

  kill_number:
    cite: A7.308
    text: The number that each column of the fire table needs against an unarmored vehicle.
    takes: {firepower: number}
    gives: int
    key: floor(firepower)
    rows:
      1: 3
      2-3: 4
      4-5: 5
      6-7: 6
      8-11: 7
      12-15: 8
      16-19: 9
      20-23: 10
      24-29: 11
      30-35: 12
      36+: 13

rules:
  fire_results:
    cite: A7.3
    text: A result of the fire table falls on every unit attacked. A crew checks before its passengers.
    script: |
      event attack_people(people: list of occupant, firepower: number, total: int, angle: Angle):
        fire_effect(fire_table(firepower, total), people, angle)
      event pin_checks(people: list of occupant):
        for o in units_among(people): pin_check(o)
      event morale_checks(people: list of occupant, penalty: int, angle: Angle):
        for o in units_among(people): morale_check(o, penalty, angle)

  k_result:
    cite: A7.3
    text: On a K, one unit, chosen at random, is reduced. All who are left then check morale with the penalty shown.
    ruling: No die is rolled to choose among one. A crew that takes the loss takes no check as well.
    script: |
      event reduce_one(people: list of occupant, penalty: int, angle: Angle):
        let units = units_among(people)
        let victim = pick(units) if count(units) > 1 else first(units)
        let done = members(victim) if is_crew(victim) else []
        reduce(victim, angle)
        morale_checks(people - done, penalty, angle)

  kia_result:
    cite: A7.3
    text: On a KIA, as many units as the result shows, chosen at random, are eliminated. The rest break.
    ruling: No die is rolled when there are too few units for any to be spared.
    script: |
      event kill_units(people: list of occupant, losses: int, angle: Angle):
        let spared = units_among(people)
        let doomed: list of occupant = []
        if count(spared) <= losses: doomed = spared
        else:
          repeat losses: doomed += [pick(spared - doomed)]
        for o in doomed: eliminate(o, angle)
        for o in spared - doomed: break_unit(o, angle)

  unarmored_vehicles:
    cite: A7.308
    text: >
      Against an unarmored vehicle, a modified roll of half the kill number or less burns it, any other
      roll below that number wrecks it, and the number itself immobilizes it.
    script: |
      value wrecks_soft_vehicle(firepower: number, total: int) = total < kill_number(firepower)
      event attack_soft_vehicle(v: vehicle, firepower: number, total: int):
        let needed = kill_number(firepower)
        say "against {v} itself: {total}, with a kill number of {needed}"
        if wrecks_soft_vehicle(firepower, total): destroy(v, burning_wreck if total <= needed / 2 else wrecked)
        elif total == needed: immobilize(v)

examples:
  the 8 column, from top to bottom:
    steps: |
      expect [fire_table(8, total) for total in -1..16] == [
        KIA3, KIA3, KIA2, KIA1, K2, MC2, MC2, MC1, MC1, NMC, PTC, miss, miss, miss, miss, miss, miss, miss]
  firepower between two columns uses the lower:
    steps: |
      expect fire_table(3/2, 5) == PTC and fire_table(2, 5) == NMC
      expect fire_table(11, 4) == MC2 and fire_table(12, 4) == MC3 and fire_table(99, 15) == PTC
      expect [kill_number(n) for n in [1, 2, 4, 6, 8, 12, 16, 20, 24, 30, 36]] == [n for n in 3..13]
  each morale check is one harder than the last:
    occupants: {fay: {own_morale: 7}}
    dice: [3, 4, 3, 3, 2, 3, 2, 2, 1, 2]
    steps: |
      fire_effect(miss, [fay], no_armor)
      for result in [NMC, MC1, MC2, MC3, MC4]:
        fire_effect(result, [fay], no_armor)
        expect fay.pinned and not fay.broken
        end_turn()
  a K result reduces one unit at random, and the other checks morale:
    occupants: {fay: {own_morale: 7}, gus: {}}
    dice: [2, 3, 3, 2, 2, 3, 2, 2, 2, 2, 1, 2]
    steps: |
      for result in [K1, K2, K3, K4]:
        gus.alive = true
        fire_effect(result, [fay, gus], no_armor)
        expect not gus.alive and fay.pinned and not fay.broken
        end_turn()
  what is left of a reduced squad checks morale too:
    occupants: {fay: {}, gus: {unit: fay}}
    dice: [5, 5]
    steps: |
      fire_effect(K1, [fay, gus], no_armor)
      expect not gus.alive and fay.broken
  one KIA among two units kills either, and breaks the other:
    occupants: {fay: {}, gus: {}}
    steps: |
      fire_effect(KIA1, [fay, gus], no_armor)
      expect fay.alive != gus.alive and (fay.broken or gus.broken)
    odds: {fay.alive: 1/2}
  enough KIA kills every unit without a roll:
    occupants: {fay: {}, gus: {}}
    dice: []
    steps: |
      for result in [KIA2, KIA3, KIA4, KIA5, KIA6, KIA7]:
        fay.alive = true; gus.alive = true
        fire_effect(result, [fay, gus], no_armor)
        expect not fay.alive and not gus.alive
  twelve firepower against a truck:
    vehicles: {truck: {like: opel_blitz}}
    steps: infantry_fire(truck, 12)
    odds: {truck.loss == burning_wreck: 1/6, knocked_out(truck): 7/12, truck.immobilized: 5/36}
