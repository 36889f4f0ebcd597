# A Sherman has two Game Turns to shift a Panzer from a wood, and both sides play as well as they can.
# It goes first, and may stand and fire, or drive in and lose a shot. Either crew aims better exposed, and risks
# the other's coax.
#
#   cupola run hex-duel
#   cupola compare hex-duel --sweep panzer.battle_terrain=1..2
game: Duel at twelve hexes
rulesets: [hex-battle]
state: {battle_turns_left: 2, battle_first_player: first_player}

vehicles:
  sherman:
    nationality: american
    cs: 5
    brews_up: true
    to_kill: 5
    occupants: {crew: {role: commander}}       # one person stands for a whole crew
    weapons: {gun: {}, coax: {like: coaxial_machine_gun, firepower: 8}}
  panzer:
    nationality: german
    cs: 6
    to_kill: 6
    battle_terrain: 2
    occupants: {crew: {role: commander}}
    weapons: {gun: {}, coax: {like: coaxial_machine_gun, firepower: 8}}

# A win is worth five crews. The moves left aside keep the game small enough to solve, and any action that a house
# rule adds is tried.
players:
  allies:
    controls: [sherman]
    wants: (5 if battle_won_by(sherman) else 0) + survivors(sherman)
    may_not: [abandon, exit_board, move, open_the_range, pull_into_cover,
      fire_ordnance when w.type != cannon, fire_at_people when buttoned_up(target)]
  axis:
    controls: [panzer]
    wants: (5 if battle_won_by(panzer) else 0) + survivors(panzer)
    may_not: [abandon, exit_board, move, close_the_range, work_round_the_flank,
      fire_ordnance when w.type != cannon, fire_at_people when buttoned_up(target)]

steps: fight_battle()

watch:
  winner: sherman if battle_won_by(sherman) else panzer if battle_won_by(panzer) else none
  sherman crew lives: sherman.crew.alive
  panzer crew lives: panzer.crew.alive

words:
  axis: the Axis
