# The source lists no weapons or vehicles, so these are types and not real models.
# A caliber only says what sort of gun it is. Every other figure is assumed, except the bipod's one action.
presets:
  light_cannon: {kind: weapon, caliber: 37, penetration: 2}
  heavy_cannon: {kind: weapon}
  light_autocannon: {kind: weapon, type: autocannon, caliber: 20, penetration: 1, rapid_fire: 1}
  mounted_machinegun: {kind: weapon, type: machinegun, caliber: 8, penetration: -2, rapid_fire: 1}
  submachine_gun: {kind: weapon, type: small_arm, caliber: 9, penetration: -4, rapid_fire: 2}
  bipod: {kind: equipment, deploy_time: 1}

  medium_tank:
    kind: vehicle
    occupants:
      commander: {role: commander}
      gunner: {role: gunner}
      loader: {role: loader}
      driver: {role: driver, hatch: front_hatch}
      machinegunner: {role: machinegunner, hatch: front_hatch}
    weapons:
      main: {like: heavy_cannon}
      mg: {like: mounted_machinegun}

  light_tank:
    kind: vehicle
    hull: 2
    front_armor: 4
    side_armor: 3
    occupants:
      commander: {role: commander}
      gunner: {role: gunner}
      loader: {role: loader}
      driver: {role: driver, hatch: front_hatch}
    weapons:
      main: {like: light_cannon}
      mg: {like: mounted_machinegun}
      smg: {like: submachine_gun, carrier: commander}

  armored_car:
    kind: vehicle
    hull: 2
    front_armor: 3
    side_armor: 2
    speed_cm: 15
    top_speed_cm: 45
    occupants:
      gunner: {role: gunner}
      driver: {role: driver, hatch: front_hatch}
      radio_operator: {role: radio_operator}
    weapons:
      main: {like: light_autocannon}

examples:
  every preset vehicle is ready to fight:
    vehicles: {medium: {like: medium_tank}, light: {like: light_tank}, scout: {like: armored_car}}
    steps: |
      expect all(can_move(v) and can_fire(v) for v in every vehicle)
      expect is_heavy(medium.main) and not is_heavy(light.main)
      expect can heavy_base_of_fire(scout.gunner, scout.main, light)
      turn_out(light.commander)
      expect can fire_small_arm(light.commander, light.smg, scout)
