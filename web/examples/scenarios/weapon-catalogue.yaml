game: A bigger gun
text: One tank fires at another. With the catalogue, it has the 88.
rulesets: [armor-actions]
vehicles:
  ours:
    like: medium_tank
    weapons:
      main: {under: {weapon-catalogue: {like: kwk_36}}}
  theirs: {like: medium_tank}
steps: fire_cannon(ours.gunner, ours.main, theirs)
watch:
  knocked out: knocked_out(theirs)
  survivors: survivors(theirs)
