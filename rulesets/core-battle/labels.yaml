# What the figures and fields are called, and which are only bookkeeping.
words:
  battle_spare_actions:
    label: spare free actions
    help: How many more free actions than usual someone may take at a time, before play moves on.
  game.battle_turns_left: {label: turns left, help: How many turns the battle may still last.}
  game.battle_cease_fire: {bookkeeping: yes, help: True once a shot has decided the battle.}
  game.battle_opening_range: {label: opening range, help: The distance between the two sides' edges of the field.}
  vehicle.battle_advance: {label: distance advanced, help: How far it has come from its own edge of the field.}
  vehicle.battle_flanking: {bookkeeping: yes, help: The enemy that it has got round.}
  vehicle.battle_flank: {bookkeeping: yes, help: The side that it sees of the enemy that it has got round.}
  vehicle.battle_side_shown: {bookkeeping: yes, help: The side that it shows to enemies that have not got round it.}
  core-battle: the battle
  battle_sides: {label: sides, bookkeeping: yes}
  battle_people_on_foot: people on foot
  battle_casualties: out of the battle
  battle_victory: victory
  battle_length: length of the battle
  battle_turn: the turn
  battle_no_stalling: {label: free actions, bookkeeping: yes}
  battle_range: range
  battle_facing: facing
  battle_initiative: initiative
