game: A fight by day, under rules in which flares matter only at night
kinds:
  game: {night: bool = false, flares: int = 0, hits: int = 0}
rules:
  firing:
    script: |
      event light_up(): game.flares += roll d6
      event fire():
        let need = 6 if game.flares < 20 and game.night else 4
        if roll d6 >= need: game.hits += 1
steps: |
  repeat 30:
    light_up()
    fire()
watch: {hits: game.hits}
