game: Panther against Sherman
text: Each fires once, the Sherman first. Their figures come from the spreadsheet.
rulesets: [./motor-pool.yaml]
vehicles:
  ours: {like: m4_sherman}
  theirs: {like: panther}
steps: |
  fire_cannon(ours.gunner, ours.main, theirs)
  if can fire_cannon(theirs.gunner, theirs.main, ours): fire_cannon(theirs.gunner, theirs.main, ours)
watch:
  Sherman knocked out: knocked_out(ours)
  Panther knocked out: knocked_out(theirs)
