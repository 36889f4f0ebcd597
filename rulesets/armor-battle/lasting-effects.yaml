rules:
  battle_standing_orders:
    text: >
      Overwatch and Stay Low last until the vehicle's own next turn starts, so they serve the side that acts second
      as they do the first. So does an order that is stacked onto the shot from overwatch.
    ruling: >
      That shot belongs to the turn in which it is fired: it is the cannon's one shot of that turn, and only a move
      in that turn spoils it. A script that calls `end_turn` itself ends them all, as it does outside a battle.
    script: |
      instead of turn_end_clears_lasting_effects() when game.battle_turn_is_ending:
        return false
      before activate_in_battle(v):
        for o in every occupant:
          if o.home == v:
            o.staying_low = false
            if o.on_overwatch: stand_down_in_battle(o)
      event stand_down_in_battle(o: occupant):
        end_overwatch(o)
        o.precise = false
        for w in every weapon:
          if w.carrier == o: end_overwhelming_fire(w)

  battle_suppression:
    text: Suppression stays on a vehicle and its people until they have had their turn.
    script: |
      after finish_battle_activation(v):
        v.suppression = 0
        for o in every occupant:
          if o.home == v: o.suppression = 0

examples:
  the side that acts second answers a move in the next turn, with the aim that it took:
    state: {battle_turns_left: 2}
    vehicles: {red: {like: light_tank, hull: 1}, blue: {like: medium_tank}}
    players:
      reds: {controls: [red], plays: [close_the_range when game.battle_turns_left == 0]}
      blues: {controls: [blue], plays: [overwatch_fire, precision_fire when is_gunner(o), overwatch when is_gunner(o)]}
    dice: [6, 1, 6, 1, 4, 6, 2]      # the 4 hits only with precision fire
    steps: |
      fight_battle()
      expect battle_won_by(blue) and red.battle_advance == 0
  standing orders end when their vehicle next acts, and no sooner:
    vehicles:
      red: {like: light_tank}
      blue: {like: light_tank, occupants: {commander: {exposed: true}}}
    players:
      blues:
        controls: [blue]
        plays:
          - stay_low when game.battle_turns_left > 0
          - overwhelming_fire(order=overwatch_shot) when game.battle_turns_left > 0
          - precision_fire when game.battle_turns_left > 0 and is_gunner(o)
          - overwatch when game.battle_turns_left > 0
    dice: [6, 1]
    steps: |
      play_battle_turn()
      game.battle_turns_left = 0
      activate_in_battle(red)
      expect blue.commander.staying_low and blue.smg.overwhelming == overwatch_shot
      expect blue.gunner.on_overwatch and blue.gunner.precise
      activate_in_battle(blue)
      expect not blue.commander.staying_low and blue.smg.overwhelming == none
      expect not blue.gunner.on_overwatch and not blue.gunner.precise
  aim that is taken for no shot is not saved up:
    vehicles: {red: {like: light_tank}, blue: {like: light_tank}}
    players: {blues: {controls: [blue], plays: [precision_fire]}}
    dice: [6, 1]
    steps: |
      play_battle_turn()
      expect not blue.gunner.precise
  a turn that a script ends clears everything:
    vehicles: {red: {like: light_tank, suppression: 1, occupants: {gunner: {exposed: true}}}}
    steps: |
      stay_low(red.gunner); overwatch(red.gunner); end_turn()
      expect not red.gunner.staying_low and not red.gunner.on_overwatch and red.suppression == 0
  suppression by the side that acts second is still there when its target acts:
    vehicles: {red: {like: medium_tank}, blue: {like: medium_tank, weapons: {mg: {ammo: 2}}}}
    players: {blues: {controls: [blue], plays: [base_of_fire]}}
    dice: [6, 1, 1]
    steps: |
      play_battle_turn()
      expect red.suppression == 1
      activate_in_battle(red)
      expect red.suppression == 0
