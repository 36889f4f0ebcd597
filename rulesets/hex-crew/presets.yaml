# Survival numbers, one-man turrets and open tops are as the counters give them. The lists of crew and
# weapons are only illustrations. No vehicle sets `to_kill`, which depends on what is shooting at it.
presets:
  coaxial_machine_gun: {kind: weapon, type: machine_gun, armament: auxiliary, mount: coaxial}
  bow_machine_gun: {kind: weapon, type: machine_gun, armament: auxiliary, mount: bow, firepower: 2}
  anti_aircraft_machine_gun: {kind: weapon, type: machine_gun, armament: auxiliary, mount: anti_aircraft}

  pzkpfw_ib:
    kind: vehicle
    nationality: german
    cs: 2
    one_man_turret: true
    occupants: {commander: {role: commander}, driver: {role: driver}}
    weapons: {mg: {type: machine_gun}}

  pzkpfw_ivh:
    kind: vehicle
    nationality: german
    cs: 6
    occupants:
      commander: {role: commander}
      gunner: {role: gunner}
      loader: {role: loader}
      driver: {role: driver}
      radio_operator: {role: radio_operator}
    weapons: {gun: {}, coax: {like: coaxial_machine_gun}, bow_mg: {like: bow_machine_gun}}

  spw_251_1:
    kind: vehicle
    nationality: german
    cs: 5
    open_topped: true
    transport: true
    occupants: {gunner: {role: gunner}, driver: {role: driver}}
    weapons: {mg: {type: machine_gun, mount: anti_aircraft, removable: true}}

  t34_m41:
    kind: vehicle
    nationality: russian
    cs: 5
    occupants:
      commander: {role: commander}
      loader: {role: loader}
      driver: {role: driver}
      machinegunner: {role: machinegunner}
    weapons: {gun: {}, coax: {like: coaxial_machine_gun}, bow_mg: {like: bow_machine_gun}}

  m4:
    kind: vehicle
    nationality: american
    cs: 5
    brews_up: true
    occupants:
      commander: {role: commander}
      gunner: {role: gunner}
      loader: {role: loader}
      driver: {role: driver}
      co_driver: {role: co_driver}
    weapons:
      gun: {}
      coax: {like: coaxial_machine_gun}
      bow_mg: {like: bow_machine_gun}
      aa_mg: {like: anti_aircraft_machine_gun}

  b1_bis:
    kind: vehicle
    nationality: french
    cs: 5
    brews_up: true
    one_man_turret: true
    occupants:
      commander: {role: commander}
      driver: {role: driver}
      loader: {role: loader}
      radio_operator: {role: radio_operator}
    weapons: {gun: {}, hull_gun: {armament: secondary, mount: bow}, coax: {like: coaxial_machine_gun}}

  opel_blitz:
    kind: vehicle
    nationality: german
    armored: false
    transport: true
    passenger_cs: 6
    occupants: {driver: {role: driver}}

examples:
  the presets carry their counters' figures:
    vehicles:
      one: {like: pzkpfw_ib}
      four: {like: pzkpfw_ivh}
      track: {like: spw_251_1}
      t34: {like: t34_m41}
      sherman: {like: m4}
      char: {like: b1_bis}
      truck: {like: opel_blitz}
    steps: |
      expect [survival_number(v) for v in every vehicle] == [2, 6, 5, 5, 5, 5, 6]
      expect [v for v in every vehicle if v.brews_up] == [sherman, char]
      expect [v for v in every vehicle if v.one_man_turret] == [one, char]
      expect [v for v in every vehicle if not can_fire(v)] == [truck]
      expect all(can_move(v) for v in every vehicle)
