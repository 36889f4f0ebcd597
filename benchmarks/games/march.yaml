game: A long march, in which water and heat go up and down
kinds:
  game: {water: int = 20, heat: int = 0}
rules:
  marching:
    script: |
      event weather(): game.heat = min(max(game.heat + roll d3 - 2, 0), 9)
      event drink(): game.water = min(max(game.water + roll d8 - game.heat, 0), 40)
steps: |
  repeat 150:
    weather()
    drink()
watch: {water: game.water}
