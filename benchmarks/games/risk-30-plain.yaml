game: 30 armies against 30
rulesets: [./risk-plain.yaml]
state: {attackers: 30, defenders: 30}
steps: battle()
watch:
  won: game.defenders == 0
