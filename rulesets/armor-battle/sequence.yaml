constants:
  battle_lookout_bonus: 2
  battle_seat_order: "[commander, driver, loader, machinegunner, gunner]"

kinds:
  game:
    battle_crews_wait: bool = false    # true during a vehicle's own actions, and a shot from overwatch
    battle_turn_is_ending: bool = false    # true while the battle itself calls `end_turn`

assumed:
  battle_lookout_bonus: The source has no initiative.
  battle_seat_order: The source does not say in what order a crew acts.

change:
  rules:
    battle_turn:
      text: Roll for the initiative. Each vehicle of the side that has it acts, and then each of the other's.
      script: |
        event play_battle_turn():
          for v in roll_battle_initiative():
            activate_in_battle(v)
            if battle_is_decided(): return
          game.battle_turn_is_ending = true
          end_turn()
          game.battle_turn_is_ending = false

rules:
  battle_lookouts:
    text: A commander who is turned out adds {battle_lookout_bonus} to the roll for the initiative.
    script: |
      modify battle_initiative_bonus(v) by battle_lookout_bonus
        when any(o.role == commander and turned_out(o) and o.alive for o in v.occupants)

  battle_crew_order:
    text: >
      A vehicle's people act one after another, each taking all their actions. Those in any other role go first,
      and then {battle_seat_order}.
    ruling: >
      Any action that a house rule gives to the vehicle itself, or to a weapon, comes before them all. The vehicle may
      take all of those that it can pay for, and as many free ones as a person may.
    script: |
      value battle_crew(v: vehicle) = (
        [o for o in every occupant if o.home == v and o.role not in battle_seat_order]
        + [o for role in battle_seat_order for o in every occupant if o.home == v and o.role == role])
      event activate_in_battle(v: vehicle):
        game.battle_crews_wait = true
        vehicle_acts_in_battle(v, actions_per_turn)
        game.battle_crews_wait = false
        for o in battle_crew(v): person_acts_in_battle(o, o.actions)
        for o in battle_reloaders(v): act(o)
        finish_battle_activation(v)
      forbid any action(o: occupant) as out_of_battle_order when game.battle_crews_wait
        because "it is not the turn of {o}"

  battle_reloading:
    text: >
      If a cannon has fired and is still empty once the crew has acted, whoever can still pay to load it
      may take one more action.
    ruling: Nobody else acts twice, so a vehicle moves before it fires.
    script: |
      value battle_reloaders(v: vehicle) = [
        o for w in v.weapons if w.fired for o in v.occupants if can load(o, w) and not battle_is_decided()]

  battle_activation_ends:
    text: A vehicle's own turn ends when all its people have acted.
    script: |
      event finish_battle_activation(v: vehicle): pass

  battle_boarding:
    text: People get into or onto only a vehicle of their own side, and one that is beside them.
    script: |
      value beside_in_battle(o: occupant, v: vehicle) = v.battle_advance == o.home.battle_advance
      forbid get_in(o, v), mount(o, v) when v not in battle_friends(o.home) or not beside_in_battle(o, v)
        because "{v} is not a friendly vehicle beside {o}"

examples:
  the side with the initiative acts first, seat by seat:
    state: {battle_turns_left: 1}
    vehicles: {red: {like: medium_tank}, blue: {like: medium_tank}}
    players:
      reds: {controls: [red], may: [turn_out when o.role == gunner]}
      blues: {controls: [blue], may: [turn_out]}
    dice: [1, 2]
    choices: [turn_out(blue.commander), turn_out(blue.driver), pass, pass, pass, turn_out(red.gunner)]
    steps: |
      fight_battle()
      expect blue.commander.exposed and blue.driver.exposed and red.gunner.exposed
      expect red.gunner.actions == actions_per_turn
  someone with more actions than usual may spend them all:
    vehicles: {red: {like: medium_tank}}
    players: {reds: {controls: [red], plays: [turn_out, turn_in]}}
    steps: |
      red.driver.actions = 9
      person_acts_in_battle(red.driver, 3)
      expect red.driver.actions == 0
  other roles act before the commander:
    vehicles: {truck: {occupants: {ann: {role: driver}, bob: {}, cyd: {role: commander}}}}
    occupants: {dan: {home: truck}}
    steps: expect battle_crew(truck) == [bob, dan, cyd, ann]
  a commander who looks out usually has the initiative:
    vehicles: {red: {like: medium_tank, occupants: {commander: {exposed: true}}}, blue: {like: medium_tank}}
    steps: let order = roll_battle_initiative()
    odds: {first(order) == red: 13/16}
  the battle stops as soon as it is decided:
    vehicles: {red: {like: medium_tank}, blue: {like: medium_tank}}
    players:
      reds: {controls: [red], plays: [fire_cannon]}
      blues: {controls: [blue], plays: [turn_out]}
    dice: [6, 1, 6, 6, 5, 4]
    steps: |
      fight_battle()
      expect battle_won_by(red) and game.battle_turns_left == 5 and not blue.commander.exposed
  nobody takes over an enemy's vehicle, or one far away:
    vehicles: {red: {}, pink: {battle_advance: 10}, blue: {}}
    occupants: {ann: {home: red}}
    players: {reds: {controls: [red, pink, ann]}}
    steps: |
      expect refused get_in(ann, blue) by battle_boarding
      expect refused mount(ann, pink) by battle_boarding
      get_in(ann, red)
  a loader may reload once the gun has fired:
    vehicles: {red: {like: medium_tank}, blue: {like: medium_tank}}
    players: {reds: {controls: [red], plays: [load, fire_cannon]}}
    dice: [1]
    steps: |
      activate_in_battle(red)
      expect red.main.fired and red.main.shell == armor_piercing and red.loader.actions == 1
  but only with the actions that are left:
    vehicles: {red: {like: medium_tank, weapons: {main: {shell: none}}}, blue: {like: medium_tank}}
    players: {reds: {controls: [red], plays: [load, fire_cannon]}}
    dice: [1]
    steps: |
      activate_in_battle(red)
      expect red.main.fired and red.main.shell == none
  a loader who has nothing to reload is not asked twice:
    vehicles: {red: {occupants: {ann: {role: loader}}, weapons: {main: {}}}}
    choices: [pass]
    steps: |
      activate_in_battle(red)
      expect ann.actions == actions_per_turn
