builder:
  text: Counters in phases, with morale, first fire and crews that bail out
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
    occupants: {crew: {role: commander}}
    weapons: {gun: {}, coax: {like: coaxial_machine_gun}}
