ruleset: risk-plain
title: One battle of Risk, written as it comes, with no thought for speed
kinds:
  game:
    attackers: int
    defenders: int
rules:
  battle:
    script: |
      event round_of_dice():
        let red = pool (min(3, game.attackers))d6
        let white = pool (min(2, game.defenders))d6
        for place in 1..min(count(red), count(white)):
          if white[place] >= red[place]: game.attackers -= 1
          else: game.defenders -= 1
      event battle():
        while game.attackers > 0 and game.defenders > 0: round_of_dice()
