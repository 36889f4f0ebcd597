game: Seven shots, with a log that nothing reads
kinds:
  game: {hits: int = 0, log: list of int}
steps: |
  repeat 7:
    let face = roll d6
    game.log += [face]
    if face >= 5: game.hits += 1
watch: {hits: game.hits}
