# How actions, rolls and the state of play are told to players. It changes no result.
words:
  end_turn: {label: end of the turn, quiet: yes}
  kill: {step: {}}
  hit: {step: "{v} is hit on the {facing}"}
  vehicle: {state: {knocked out: knocked_out(it)}}
  occupant: {state: {}}
  weapon: {state: {}}
  game: {state: {}}
