# Four tanks have six turns to take a village square from three. Every action is open, and there is no script.
#
#   cupola run armor-village
#   cupola simulate armor-village
#   cupola compare armor-village --with wet-stowage --trials 10000
game: The village
text: The attackers win if they end with more tanks in the square than the defenders have, or beat them all.
rulesets: [armor-board]

board:
  grid: hex
  key: {r: road, w: woods, b: building, f: rough, h: {level: 1}}
  rows: |
    . . w . . . f . . w . .
    . . w . . h . . b . . .
    . . . w . h . b . b . .
    . . w f . . . . r . . w
    r r w r r r r r r r r r
    . . r w . . f b r b . .
    . . . w . . . . r . . .
    . . . . f w . . r w w .
  areas: {square: H4..J5, west_edge: A3..A6}

state: {battle_turns_left: 6, objective: hold_the_area, objective_area: square}

vehicles:
  sherman:
    like: medium_tank
    copies: 3
    at: west_edge
    heading: south_east
    attacking: true
    under: {wet-stowage: {wet_stowage: true}}
  stuart:
    like: light_tank
    speed_cm: 15
    at: A6
    heading: north_east
    attacking: true
    weapons: {main: {under: {autoloader: {autoloader: true}}}}
  panzer: {like: medium_tank, copies: 2, at: [H3, H6], heading: south_west}
  skoda: {like: light_tank, at: J6, heading: north_west}

players:
  attackers: {controls: [sherman, stuart], wants: attackers_win(), plays: stock}
  defenders: {controls: [panzer, skoda], wants: defenders_win(), plays: stock}

steps: fight_battle()

watch:
  attackers win: attackers_win()
  attackers left: attackers_left()
  defenders left: defenders_left()
