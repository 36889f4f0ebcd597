game: A bridge halfway between
text: Four tanks against three, with every action open. The four win with more tanks near the bridge after six turns.
rulesets: [armor-battle]
state: {battle_turns_left: 6, battle_opening_range: 90, battle_cover_at_hand: light_cover}
vehicles:
  medium: {like: medium_tank, copies: 3}
  light: {like: light_tank, speed_cm: 15}
  dug_in: {like: medium_tank, cover: heavy_cover}
  hedged: {like: medium_tank, cover: light_cover, copies: 2}
rules:
  the_bridge:
    script: |
      value to_the_bridge(v: vehicle) = (50 if allied(v, light) else 40) - v.battle_advance
      value near(side: list of vehicle) = count(v for v in side if in_the_battle(v) and abs(to_the_bridge(v)) <= 10)
      value is_taken() = battle_won_by(light) or near(medium + [light]) > near(hedged + [dug_in])
      value may_go_on(o: occupant) = in_the_battle(o.home) and to_the_bridge(o.home) > 10
tactics:
  dash:
    - close_the_range when may_go_on(o) and in_the_battle(enemy) and moves == o.actions
    - load
    - precision_fire when battle_has_time_to_aim(o)
    - fire_cannon(soldier=none) when in_the_battle(target)
  late_dash:
    - close_the_range when game.battle_turns_left <= 1 and may_go_on(o) and in_the_battle(enemy) and moves == o.actions
    - pull_into_cover when in_the_battle(enemy)
    - load
    - precision_fire when battle_has_time_to_aim(o)
    - fire_cannon(soldier=none) when in_the_battle(target)
players:
  attackers: {controls: [medium, light], wants: is_taken()}
  defenders: {controls: [dug_in, hedged], wants: not is_taken()}
steps: fight_battle()
watch: {taken: is_taken()}
