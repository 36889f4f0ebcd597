game: The best three of twelve ten-sided dice
kinds:
  game: {score: int = 0}
steps: |
  let dice = pool 12d10
  game.score = sum(highest(dice, 3))
watch: {score: game.score}
