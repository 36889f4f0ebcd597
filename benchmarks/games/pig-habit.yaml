game: Pig, going first against a player who holds at twenty
rulesets: [./pig.yaml]
entities: {ida: {kind: racer}, ole: {kind: racer}}
players:
  first: {controls: [ida], wants: home(ida)}
steps: |
  while not (home(ida) or home(ole)):
    turn(ida)
    let total = 0
    while not home(ida) and total < 20 and ole.score + total < goal:
      let face = roll d6
      if face == 1:
        total = 0
        break
      total += face
    ole.score += total
watch: {won: home(ida)}
