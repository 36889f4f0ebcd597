game: A patrol that wanders until it is home or lost, and counts its turns for nobody
kinds:
  game: {miles: int = 5}
steps: |
  let turns = 0
  while 0 < game.miles < 10:
    turns += 1
    game.miles += pick([-1, 1, 1])
watch: {home: game.miles == 10}
