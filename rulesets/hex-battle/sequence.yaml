constants:
  battle_own_phases: "[rally, prep_fire, movement, advancing_fire, advance]"
  battle_defending_phases: "[defensive_fire]"

kinds:
  game:
    battle_first_player: Player?       # who moves first in each Game Turn; rolled for if left out

change:
  rules:
    battle_turn:
      text: >
        A turn of the battle is a Game Turn: a turn for each player. The same side goes first in every one. Unless
        the scenario says which, the sides roll a die each for the initiative at the start, and the higher has it.
      script: |
        event play_battle_turn():
          if game.battle_first_player == none:
            game.battle_first_player = first(roll_battle_initiative()).owner
          game.phasing = game.battle_first_player
          play_battle_phases()
          if not battle_is_decided(): play_battle_phases()
    battle_casualties:
      text: >
        A vehicle is out of the battle once it is a wreck, off the board, recalled or abandoned, or has lost its
        driver. One that is stunned or shocked is still in it.
      script: |
        value in_the_battle(v: vehicle) = in_play(v) and not (recalled(v) or abandoned(v) or driverless(v))

rules:
  battle_owners:
    text: Each side is one `owner`. If the game names none, the side of the leading vehicle is the first player.
    ruling: Without a board, that is the one listed first.
    script: |
      value leading_vehicle_of_the_battle() = first(every vehicle)
      after set_up() when all(v.owner == first_player for v in every vehicle):
        for v in every vehicle:
          if v in battle_enemies(leading_vehicle_of_the_battle()): v.owner = second_player
      after set_up():
        for o in every occupant:
          if o.home != none: o.owner = o.home.owner
      value owner_as_the_battle_began(v: vehicle) -> Player = (
        v.owner if v.owner_before_capture == none else v.owner_before_capture)
      always(v: vehicle): same_battle_side(v, first(every vehicle)) == (
          owner_as_the_battle_began(v) == owner_as_the_battle_began(first(every vehicle)))
        because "{v} needs the same `owner` as its friends, and not that of its enemies"

  battle_phases:
    text: >
      A player acts in these phases of their own turn: {battle_own_phases}. In the other player's, they act in
      {battle_defending_phases}. Vehicles act one after another, and then units on foot.
    script: |
      event play_battle_phases():
        for phase in battle_phases_left():
          skip_to(phase)
          for v in battle_vehicles_acting(): vehicle_acts_in_battle(v, battle_actions_in_a_phase(v))
          for o in battle_units_acting(): person_acts_in_battle(o, 1)
          if battle_is_decided(): return
        end_turn()
      # One for each weapon and each passenger, and the hatches, a move and a stop.
      value battle_actions_in_a_phase(v: vehicle) = (
        count(v.weapons) + count(o for o in every occupant if o.home == v and o.role == passenger) + 3)
      value battle_phases_left() = [
        phase for phase in phase_order if phase >= game.phase and phase in battle_own_phases + battle_defending_phases]
      value acts_in_battle(player: Player) = game.phase in (
        battle_own_phases if player == game.phasing else battle_defending_phases)
      value battle_vehicles_acting() = [v for v in every vehicle if acts_in_battle(v.owner)]
      value battle_units_acting() = [
        o for o in every occupant if o.vehicle == none and o.alive and acts_in_battle(o.owner)]

  battle_leaves_out:
    text: A battle has no buildings, roads, extra speed or Close Combat.
    script: |
      forbid cross_building(), push_speed(), fight_from(), fight_on_foot() because "a battle has no rules for that"
      forbid move(v, by_road) when by_road because "a battle has no roads"

examples:
  the winner of the initiative goes first in every Game Turn:
    state: {battle_turns_left: 2}
    vehicles: {red: {like: m4}, blue: {like: pzkpfw_ivh}}
    players:
      reds: {controls: [red], may: []}
      blues: {controls: [blue], plays: [close_the_range, stop]}
    dice: [1, 6]
    steps: |
      fight_battle()
      expect blue.owner == second_player and blue.driver.owner == second_player
      expect game.battle_first_player == second_player and game.phasing == second_player
      expect battle_range(red, blue) == 1
  the defender fires once the mover has moved, and a kill ends the battle:
    state: {battle_first_player: first_player}
    vehicles: {red: {like: m4}, blue: {like: pzkpfw_ivh}}
    players:
      reds: {controls: [red], plays: [close_the_range]}
      blues: {controls: [blue], plays: [fire_ordnance when w.armament == primary]}
    dice: [1, 1, 1, 1]
    steps: |
      fight_battle()
      expect battle_won_by(blue) and game.phase == defensive_fire and battle_range(red, blue) == 6
  units on foot act in their own side's phases:
    state: {battle_first_player: first_player, battle_turns_left: 1}
    vehicles: {red: {like: m4}, blue: {like: spw_251_1}}
    occupants: {squad: {home: red}}
    players: {reds: {controls: [red, squad], plays: [fire_small_arms]}}
    dice: [6, 6, 6, 6]
    steps: |
      fight_battle()
      expect game.battle_turns_left == 0
  a recalled tank is beaten, and a shocked one is not:
    vehicles: {red: {like: m4}, blue: {like: m4}}
    steps: |
      recall(red); shock(blue)
      expect battle_won_by(blue)
  friends cannot have different owners:
    vehicles: {red: {}, pink: {owner: second_player}}
    players: {reds: {controls: [red, pink]}}
    breaks: battle_owners
  moves that only the table could settle are not free ways to dodge:
    state: {phase: movement}
    vehicles: {red: {like: m4}}
    steps: |
      expect refused push_speed(red) by battle_leaves_out
      expect refused move(red, by_road=true) by battle_leaves_out
