constants:
  usual_cs: 5
  shaken_survival_drm: 1

kinds:
  vehicle:
    cs: int = usual_cs             # the survival number, CS#
    passenger_cs: int?             # a survival number printed in lower case, cs#

assumed:
  usual_cs: each vehicle's counter prints its own, and 5 is only a common figure

rules:
  crew_survival:
    cite: "5.6"
    text: >
      When a vehicle is destroyed, its crew survives on a modified roll of two dice no higher than the survival
      number. It is placed beneath the wreck, and suffers Hazardous Movement for the rest of the phase. The attack
      that destroyed the vehicle does nothing more to it.
    ruling: Each unit of passengers or riders rolls for itself, after the crew.
    script: |
      value survival_number(v: vehicle) -> int: return v.cs
      value survival_drm(o: occupant) = 0
      event try_to_survive(o: occupant):
        let needed = survival_number(o.vehicle)
        let total = roll 2d6 + survival_drm(o)
        say "survival of {o}'s unit: {total} against a number of {needed}"
        if total <= needed: bail_out(o)
        else: wipe_out(o)

  shaken_survivors:
    cite: "5.6, 6.9"
    text: >
      Add {shaken_survival_drm} to the survival roll if the crew was broken, shocked or stunned when the vehicle was
      destroyed.
    ruling: >
      The three do not add up. The "+1" counter adds to this, but does not itself count as stunned. Passengers
      add it only if they are broken themselves.
    script: |
      modify survival_drm(o) by shaken_survival_drm
        when o.broken or is_crew(o) and (shocked(o.vehicle) or stunned(o.vehicle))

  no_survivors:
    cite: "5.6, C7.35-7.6"
    text: >
      Nobody rolls to survive a burning wreck, a kill in Close Combat, or a Shock that proves to be a
      kill.
    script: |
      instead of try_to_survive(o) when o.vehicle.loss in [burning_wreck, close_combat_kill, confirmed_kill]
        despite passengers_only:
        wipe_out(o)

  passengers_only:
    cite: "5.6, 5.1"
    text: A survival number in lower case gives the crew no chance, and serves only passengers and riders.
    ruling: The driver of an unarmed vehicle never leaves it, so he has no chance whatever the number.
    script: |
      instead of survival_number(v) when v.passenger_cs != none: return v.passenger_cs
      instead of try_to_survive(o)
        when o.role != passenger and (o.vehicle.passenger_cs != none or not is_crew(o)):
        wipe_out(o)

  spared_in_a_wreck:
    cite: "5.6"
    text: Any of the crew or passengers still alive in a wreck are placed beneath it, like other survivors.
    ruling: This comes about only when a house rule spares someone whom the wreck would have killed.
    script: |
      after destroy(v) when knocked_out(v):
        for o in units_among(crew(v) + passengers(v)): bail_out(o)

  survivors_and_residual_fire:
    cite: "5.6"
    text: >
      In that phase, residual firepower attacks the survivors only if it neither destroyed their vehicle nor
      was left by the attack that did.
    script: |
      event residual_fire(o: occupant, firepower: number, from_the_kill: bool = false,
                          terrain_modifier_of_the_hex: int = 0):
        fire_on_foot(o, firepower, terrain_modifier_of_the_hex)
      instead of residual_fire(o, firepower, from_the_kill)
        when from_the_kill and o.hazardous and o.beneath != none and knocked_out(o.beneath):
        say "the fire that destroyed {o.beneath} does not attack its survivors again"

examples:
  a crew survives on its number or less:
    vehicles: {tank: {like: pzkpfw_ivh}}
    steps: |
      destroy(tank)
      expect survivors(tank) in [0, 5]
      expect not tank.driver.alive or tank.driver.beneath == tank and on_foot_drm(tank.driver) == -2
    odds: {survivors(tank) == 5: 5/12}
  being broken, shocked or stunned adds one, and only one:
    vehicles: {broke: {like: m4}, jarred: {like: m4}, dazed: {like: m4}, tank: {like: m4}}
    steps: |
      break_unit(broke.driver); shock(jarred); stun(dazed)
      break_unit(tank.driver); shock(tank); stun(tank)
      expect all(survival_drm(first(crew(v))) == 1 for v in every vehicle)
      destroy(jarred)
    odds: {survivors(jarred) == 5: 1/6}
  the +1 counter adds to a fresh stun:
    vehicles: {tank: {like: m4}}
    steps: |
      stun(tank); end_turn()
      expect survival_drm(tank.driver) == 1
      stun(tank); destroy(tank); end_turn()
      expect not tank.driver.alive or tank.driver.plus_one
    odds: {survivors(tank) == 5: 1/12}
  passengers roll apart from the crew, and without its Shock:
    vehicles: {tank: {cs: 5, weapons: {gun: {}}, occupants: {pat: {}, pia: {}, ann: {role: driver}}}}
    dice: [2, 3, 2, 3]
    steps: |
      shock(tank); destroy(tank)
      expect not ann.alive and pat.alive and pia.hazardous
  nobody rolls in a burning wreck or after close combat:
    vehicles:
      torch: {weapons: {gun: {}}, occupants: {ann: {role: driver}, pat: {}}}
      swarmed: {like: torch}
      truck: {like: opel_blitz}
    dice: []
    steps: |
      destroy(torch, burning_wreck); destroy(swarmed, close_combat_kill); destroy(truck, burning_wreck)
      expect all(survivors(v) == 0 for v in every vehicle)
  a lower-case number serves only the passengers:
    vehicles: {jeep: {cs: 2, passenger_cs: 6, weapons: {mg: {}}, occupants: {joe: {role: driver}, pat: {}}}}
    steps: destroy(jeep)
    odds: {joe.alive: 0, pat.alive: 5/12}
  the driver of an unarmed vehicle never gets out:
    vehicles: {truck: {cs: 12, occupants: {joe: {role: driver}, pat: {}}}}
    steps: |
      destroy(truck)
      expect not joe.alive and pat.alive
  survivors are spared only the residual fire of the kill, and only in that phase:
    vehicles: {one: {like: m4}, two: {like: m4}}
    dice: [1, 1, 1, 1, 2, 2, 1, 1]
    steps: |
      destroy(one); destroy(two)
      residual_fire(one.driver, 8, from_the_kill=true)
      residual_fire(two.driver, 8)
      expect survivors(one) == 5 and survivors(two) == 0
      next_phase()
      residual_fire(one.driver, 8, from_the_kill=true)
      expect survivors(one) == 0
  nobody is left alive inside a wreck:
    vehicles: {hulk: {loss: burning_wreck, weapons: {gun: {}}, occupants: {ann: {role: driver}, pat: {}}}}
    dice: []
    steps: |
      destroy(hulk)
      expect ann.beneath == hulk and pat.hazardous and survivors(hulk) == 2
