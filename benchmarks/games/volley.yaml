game: Thirty shots that reroll ones, then wound, then meet a save
kinds:
  game: {wounds: int = 0}
steps: |
  let shots = [roll d6 if face == 1 else face for face in pool 30d6]
  let hits = count(face for face in shots if face >= 3)
  let wounds = count(face for face in pool (hits)d6 if face >= 4)
  game.wounds = count(face for face in pool (wounds)d6 if face < 3)
watch: {wounds: game.wounds}
