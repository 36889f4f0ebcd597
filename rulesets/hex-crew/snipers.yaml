tables:
  sniper_on_armor:
    cite: "5.34, 5.341"
    text: A sniper's die against the exposed crew of a fully armored vehicle.
    takes: {v: vehicle}
    key: roll d6
    rows:
      1: {label: Recalled, script: recall(v)}
      2: {label: Stunned, script: stun(v)}
      3-6: {label: No effect, script: pass}

  sniper_on_thin_skin:
    cite: A14.3
    text: A sniper's die against the crew of an unarmored or partly armored vehicle.
    takes: {v: vehicle}
    key: roll d6
    rows:
      1: {label: The crew breaks, script: break_unit(first(crew(v)))}
      2: {label: The crew is pinned, script: pin(first(crew(v)))}
      3-6: {label: No effect, script: pass}

rules:
  snipers:
    cite: "A14.3, 5.311"
    text: >
      A sniper rolls one unmodified die against a crew that is not buttoned up. An unarmored facing does
      not let him reach a crew that is.
    ruling: He picks the crew, never the passengers, and rolls nothing if he cannot reach it.
    script: |
      event sniper(v: vehicle):
        if not has_crew(v) or buttoned_up(v) or not in_play(v): say "the sniper finds no target in {v}"
        elif fully_armored(v): sniper_on_armor(v)
        else: sniper_on_thin_skin(v)

examples:
  a sniper recalls an exposed crew on a 1 and stuns it on a 2:
    vehicles: {track: {like: spw_251_1}}
    steps: sniper(track)
    odds: {recalled(track): 1/6, stunned(track): 1/3}
  a sniper breaks or pins the crew of a thin-skinned vehicle:
    vehicles:
      partly: {like: spw_251_1, unarmored_facings: [rear]}
      jeep: {armored: false, weapons: {mg: {}}, occupants: {joe: {role: driver}}}
    steps: sniper(partly); sniper(jeep)
    odds: {crew_broken(partly): 1/6, partly.driver.pinned: 1/6, stunned(partly): 0, joe.broken: 1/6}
  a sniper cannot reach a buttoned-up crew, even past an unarmored facing:
    vehicles:
      tank: {like: pzkpfw_ivh}
      partly: {like: pzkpfw_ivh, unarmored_facings: [rear]}
      truck: {like: opel_blitz}
    dice: []
    steps: |
      sniper(tank); sniper(partly); sniper(truck)
      expect can_move(tank) and can_move(partly) and can_move(truck)
