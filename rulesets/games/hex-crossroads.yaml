# Three Shermans and a halftrack have six Game Turns to take a crossroads from two Panzers and a halftrack.
# Every action is open to both sides.
#
#   cupola run hex-crossroads
#   cupola simulate hex-crossroads --with hex-later-edition
game: The crossroads
rulesets: [hex-board]

board:
  grid: hex
  key: {r: road, w: woods, b: building, o: rough, h: {level: 1}, t: {level: 1, terrain: woods}}
  rows: |
    h h . . . r . . w . .
    h t . w . r . . w . .
    . . . . b r b . . . .
    r r r r r r r r r r r
    . w . . b r b . . w .
    . w . . . r . o . w .
    . . . o . r . . . . .
    . . w . . r . w . . .
    . . w w . r . w . h h
    o . . . o r . . . t h
    . . . . . r w . . . .
    . w . . . r . . . . .
    . . . . . r . . . . .
  areas: {crossroads: E3..G5, south_edge: A13..K13, north_edge: A1..K1}

state:
  battle_turns_left: 6
  battle_first_player: first_player            # the attackers
  objective: hold_the_area
  objective_area: crossroads
  attackers_edge: south_edge
  defenders_edge: north_edge

presets:
  tank:
    kind: vehicle
    battle_hexes_a_turn: 4
    occupants: {crew: {role: commander}}       # one person stands for a whole crew
    weapons: {gun: {firepower: 12}, coax: {like: coaxial_machine_gun}, bow_mg: {like: bow_machine_gun}}
  halftrack:
    kind: vehicle
    battle_hexes_a_turn: 4
    open_topped: true
    transport: true
    to_kill: 9
    occupants: {crew: {role: commander}, half_squad: {}}
    weapons: {mg: {type: machine_gun, mount: anti_aircraft, removable: true}}

vehicles:
  sherman: {like: tank, copies: 3, at: [C13, G13, I13], heading: north, attacking: true,
    nationality: american, cs: 5, brews_up: true, to_kill: 7}
  m3: {like: halftrack, at: H13, heading: north, attacking: true, nationality: american, cs: 5}
  panzer: {like: tank, copies: 2, at: [B2, G5], heading: south, nationality: german, cs: 6, to_kill: 6}
  hanomag: {like: halftrack, at: I1, heading: south, nationality: german, cs: 5}

players:
  attackers: {controls: [sherman, m3], wants: attackers_win(), plays: stock}
  defenders: {controls: [panzer, hanomag], wants: defenders_win(), plays: stock}

steps: fight_battle()

watch:
  attackers win: attackers_win()
  attackers left: attackers_left()
  defenders left: defenders_left()

words:
  half_squad: half-squad
