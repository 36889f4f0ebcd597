# Three a side, with every action open: too large to solve, so sample it. Both sides follow the stock tactic.
#
#   cupola simulate armor-skirmish --trials 1000
#   cupola compare armor-skirmish --with wet-stowage --trials 1000
#   cupola run armor-skirmish --plays allies=best
game: Three a side
rulesets: [armor-battle]
state: {battle_turns_left: 6}

vehicles:
  sherman:
    like: medium_tank
    under: {wet-stowage: {wet_stowage: true}}
  grant: {like: medium_tank}
  stuart:
    like: light_tank
    speed_cm: 15
    weapons: {main: {under: {autoloader: {autoloader: true}}}}
  panzer: {like: medium_tank, cover: light_cover}
  skoda: {like: light_tank, cover: light_cover}
  scout: {like: armored_car, on_road: true}

players:
  allies:
    controls: [sherman, grant, stuart]
    wants: count(v for v in [sherman, grant, stuart] if in_the_battle(v))
    plays: stock
  axis:
    controls: [panzer, skoda, scout]
    wants: count(v for v in [panzer, skoda, scout] if in_the_battle(v))
    plays: stock

steps: fight_battle()

watch:
  winner: '"allies" if battle_won_by(sherman) else "axis" if battle_won_by(panzer) else "neither"'
  allied survivors: survivors(sherman) + survivors(grant) + survivors(stuart)
  axis survivors: survivors(panzer) + survivors(skoda) + survivors(scout)

words:
  axis: the Axis
  scout: scout car
