builder:
  text: Armed cars at speed, on a board of squares
  start:
    board:
      grid: square
      key: {}
      rows: |
        . . . . . . . . . . . . . .
        . . . . . . . . . . . . . .
        . . . . . . . . . . . . . .
        . . . . . . . . . . . . . .
        . . . . . . . . . . . . . .
        . . . . . . . . . . . . . .
      areas: {}
  crew:
    occupants: {driver: {role: driver}}
    weapons: {gun: {damage_modifier: 2}}
