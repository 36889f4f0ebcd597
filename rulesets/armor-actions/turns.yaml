constants:
  actions_per_turn: 3

kinds:
  occupant:
    actions: int = actions_per_turn
    health: int = 2              # the damage that kills
    wounds: int = 0              # the damage taken so far

assumed:
  actions_per_turn: The source gives no number. Three pays for precision fire with a heavy cannon.
  health: The source deals damage to people but does not say how much they can take.

change:
  rules:
    turns:
      text: The turn ends for everyone, and the next one starts at once.
      ruling: >
        The source does not say whose turn is whose, but overwatch ends with the turn and answers enemy moves.
        So both sides act within one turn, in any order they agree on.
      script: |
        event end_turn(): pass

rules:
  new_turn:
    text: When a turn ends, everyone gets a full allowance of actions.
    ruling: Unspent actions are lost.
    script: |
      after end_turn():
        for o in every occupant:
          o.actions = actions_per_turn

  effects_that_last_a_turn:
    text: Overwatch, Stay Low and suppression last until the turn ends.
    ruling: A sequence of play in which the units act one after another may keep them until each unit's own turn.
    script: |
      value turn_end_clears_lasting_effects() = true

  wounds:
    text: Damage to a person adds up, and kills once it equals their health.
    ruling: A wound that does not kill has no other effect.
    script: |
      event wound(o: occupant, amount: int = 1):
        if o.alive:
          o.wounds = min(o.wounds + amount, o.health)
          if o.wounds == o.health: kill(o)

  the_dead:
    text: The dead take no action.
    script: |
      forbid any action(o: occupant) when not o.alive because "{o} is dead"

examples:
  actions run out, and a new turn brings them back:
    vehicles: {tank: {occupants: {ann: {}, bob: {}}}}
    steps: |
      turn_out(ann); turn_in(ann); turn_out(ann)
      expect refused turn_in(ann)
      end_turn()
      expect ann.actions == 3 and bob.actions == 3
  the second wound kills:
    occupants: {ann: {}}
    steps: |
      wound(ann)
      expect ann.alive and ann.wounds == 1
      wound(ann, 5)
      expect not ann.alive and ann.wounds == 2
  the dead take no action and no more wounds:
    vehicles: {tank: {occupants: {ann: {}}}}
    steps: |
      kill(ann); wound(ann)
      expect refused turn_out(ann) by the_dead
      expect ann.wounds == 0
