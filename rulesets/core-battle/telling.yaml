# How actions, rolls and the state of play are told to players. It changes no result.
words:
  fight_battle:
    label: the battle
    quiet: yes
    outcome:
      victory goes to {battle_friends(first(v for v in every vehicle if battle_won_by(v)))}:
        any(battle_won_by(v) for v in every vehicle)
      with no enemy left in the battle: any(battle_won_by(v) for v in every vehicle)
      the battle ends in a draw: not any(battle_won_by(v) for v in every vehicle)
      since time has run out: not battle_is_decided()
      since neither side can fight on: not any(in_the_battle(v) for v in every vehicle)
  play_battle_turn: {label: a turn, turn: yes, quiet: yes}
  battle_initiative_roll:
    label: initiative
    roll: for the initiative
    whose: team
    outcome: {"{result} with the bonus": result != rolled}
  roll_battle_initiative:
    outcome: the initiative goes to {battle_friends(first(result))}
  gain_battle_flank:
    outcome: "{v} gets round to {enemy}'s {battle_facing(v, enemy)}"
  vehicle:
    state:
      out of the battle: not in_the_battle(it) and not knocked_out(it)
      facing {it.battle_flanking}'s {it.battle_flank}: it.battle_flanking != none and in_the_battle(it)
