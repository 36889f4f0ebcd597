game: One aimed shot
text: The commander opens the hatch, and the gunner fires at a light tank in cover.
rulesets: [armor-actions]
vehicles:
  ours: {like: medium_tank}
  theirs: {like: light_tank, cover: light_cover}
steps: |
  turn_out(ours.commander)
  fire_cannon(ours.gunner, ours.main, theirs)
watch:
  knocked out: knocked_out(theirs)
  survivors: survivors(theirs)
