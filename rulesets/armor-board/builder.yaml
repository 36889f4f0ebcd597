builder:
  text: Tanks, with every member of the crew taking actions
  start:
    board:
      grid: hex
      key: {}
      rows: |
        . . . . . . . . . .
        . . . . . . . . . .
        . . . . . . . . . .
        . . . . . . . . . .
        . . . . . . . . . .
        . . . . . . . . . .
        . . . . . . . . . .
      areas: {}
  crew:
    occupants:
      commander: {role: commander}
      gunner: {role: gunner}
      loader: {role: loader}
      driver: {role: driver, hatch: front_hatch}
    weapons:
      main: {like: heavy_cannon}
      mg: {like: mounted_machinegun}
