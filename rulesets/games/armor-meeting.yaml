# Two forces meet at a farm. Each is one entry with `copies`, so any tank and any number can take its place.
#
#   cupola points armor-meeting
#   cupola points armor-meeting --with tank-roster --anchor sherman=80
#   cupola compare armor-meeting --sweep red.copies=2..6 --aim reds=blues --trials 1000
game: The meeting
text: Both sides make for the farm. Whoever ends with more tanks in it wins, or whoever beats all the enemy's.
rulesets: [armor-board]

board:
  grid: hex
  key: {w: woods, b: building, f: rough}
  rows: |
    . . . w . . . . . . .
    . . . . . f . . w . .
    . . w . . . . . . . .
    . . . . b . b . . . .
    . . . . . . . . w . .
    . . w . . f . . . . .
    . . . . . . . w . . .
  areas:
    farm: E3..G5
    west_edge: [A4, A3, A5, A2, A6, A1, A7, B4, B3, B5, B2, B6, B1, B7]
    east_edge: [K4, K5, K3, K6, K2, K7, K1, J3, J4, J2, J5, J1, J6, J7]

state: {battle_turns_left: 6, objective: hold_the_area, objective_area: farm}

vehicles:
  red: {like: medium_tank, copies: 4, at: west_edge, heading: south_east, attacking: true}
  blue: {like: light_tank, copies: 8, at: east_edge, heading: north_west}

players:
  reds: {controls: [red], wants: attackers_win(), plays: stock}
  blues: {controls: [blue], wants: defenders_win(), plays: stock}

steps: fight_battle()

watch:
  winner: reds if attackers_win() else blues
  red left: attackers_left()
  blue left: defenders_left()
