# Two battered tanks meet at a crossroads, and both sides play as well as they can.
# The Panzer's light gun cannot pierce the Sherman's front, so it has to leave its hedge and dash for the flank.
# The Sherman has one shell left, and may wait for a closer shot or drive up to take it. Its commander helps it to
# the initiative by looking out, but one more wound will kill him.
#
#   cupola run armor-duel
#   cupola compare armor-duel --with autoloader
game: Tank duel
rulesets: [armor-battle]
state: {battle_turns_left: 2, battle_cover_at_hand: no_cover}

vehicles:
  sherman:
    hull: 1
    front_armor: 8
    side_armor: 3
    speed_cm: 30
    occupants:
      commander: {role: commander, exposed: true, wounds: 1}
      driver: {role: driver}
      loader: {role: loader}
      gunner: {role: gunner}
      doc: {under: {medic: {role: medic}}}     # only a passenger, without that house rule
    weapons:
      main: {like: heavy_cannon, ammo: 1}
  panzer:
    hull: 1
    front_armor: 7
    side_armor: 6
    speed_cm: 30
    cover: light_cover
    occupants:
      driver: {role: driver}
      loader: {role: loader}
      gunner: {role: gunner}
    weapons:
      main: {like: light_cannon, ammo: 3, under: {autoloader: {autoloader: true}}}

# A win is worth ten lives. The moves left aside keep the game small enough to solve, and any action that a house
# rule adds is tried. Both drivers may make every maneuver.
players:
  allies:
    controls: [sherman]
    wants: (10 if battle_won_by(sherman) else 0) + survivors(sherman)
    may_not: [get_out, turn_out, stay_low, throw, unload,
      overwatch when not is_gunner(o) or sherman.main.ammo == 0 or game.battle_turns_left == 0]
  axis:
    controls: [panzer]
    wants: (10 if battle_won_by(panzer) else 0) + survivors(panzer)
    may_not: [get_out, turn_out, overwatch, unload, load(shell=high_explosive)]

steps: fight_battle()

watch:
  winner: sherman if battle_won_by(sherman) else panzer if battle_won_by(panzer) else none
  sherman survivors: survivors(sherman)
  panzer survivors: survivors(panzer)

words:
  axis: the Axis
