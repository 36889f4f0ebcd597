# Best play in games that could be kept going for ever.

# A shot hits with chance 3/7, so red, who fires first, lives with chance 7/11. Only if both sides did nothing but brace
# would the far ends of the dice be sure to come up.
a duel is solved though both sides together could roll exploding dice for ever:
  rules: |
    kinds: {vehicle: {hull: int = 1, braced: bool = false}}
    rules:
      r:
        script: |
          action fire(v: vehicle, t: vehicle):
            if roll d6! > roll d6!: t.hull = 0
          forbid fire(v, t) when v == t because "{t} is a friend"
          action brace(v: vehicle):
            if roll d6! > roll d6!: v.braced = true
  game: |
    vehicles: {red: {}, blue: {}}
    players:
      reds: {controls: [red], wants: red.hull}
      blues: {controls: [blue], wants: blue.hull}
    steps: |
      while red.hull > 0 and blue.hull > 0:
        act(reds)
        if blue.hull > 0: act(blues)
    odds: {red.hull == 1: 7/11}
  command: test game.yaml

# Shots hit with chance 1/3 in odd turns and 1/2 in even ones. Red wins a pair of turns with chance 1/3 + 2/9, and nobody
# does with chance 1/9, which makes 5/8.
a duel for a number may read its count of turns:
  rules: |
    kinds: {game: {turn: int = 0}, vehicle: {hull: int = 1}}
    rules:
      r:
        script: |
          action fire(v: vehicle, t: vehicle):
            if roll d6 <= 3 - game.turn % 2: t.hull = 0
          forbid fire(v, t) when v == t because "{t} is a friend"
  game: |
    vehicles: {red: {}, blue: {}}
    players:
      reds: {controls: [red], wants: red.hull}
      blues: {controls: [blue], wants: blue.hull}
    steps: |
      while red.hull > 0 and blue.hull > 0:
        game.turn += 1
        act(reds)
        if blue.hull > 0: act(blues)
    odds: {red.hull == 1: 5/8}
  command: test game.yaml

the second player finds a prize that is far off:
  game: |
    players:
      host: {wants: 0}
      guest: {wants: prize}
    steps: |
      let waited = 0
      while waited < 700 and choose(guest, [false, true]): waited += 1
      let prize = 5 if waited == 700 else 1
    watch: {prize: prize}
  command: odds game.yaml
  json: {watch: {prize: {"5": "1"}}}

# If a bid comes to haggling, blue would refuse for ever. So red must not bid, however much that loses.
a turn that the other side could keep going is worse than any loss:
  rules: |
    kinds: {game: {score: int = -50}, vehicle: {}}
    rules:
      r:
        script: |
          action bid(v: vehicle, seller: vehicle):
            game.score = 10
            if roll d100 == 1:
              while choose(v, [1, 2]) > choose(seller, [0, 3]): pass
          forbid bid(v, seller) when v == seller or game.score > 0 because "it is no use"
  game: |
    vehicles: {red: {}, blue: {}}
    players:
      reds: {controls: [red], wants: game.score}
      blues: {controls: [blue]}
    steps: take_turn(red)
    watch: {score: game.score}
  command: odds game.yaml
  json: {watch: {score: {"-50": "1"}}}

a roll that could be tried until its far end comes up is refused, with the cure:
  rules: |
    kinds: {game: {score: int = 0}}
    rules:
      r:
        script: |
          action wrestle():
            if roll d6! > roll d6!: game.score = 1
  game: |
    players: {me: {controls: [game], wants: game.score}}
    steps: take_turn(me)
    watch: {score: game.score}
  command: odds game.yaml
  fails: too-many-states
  says: [cap it]
