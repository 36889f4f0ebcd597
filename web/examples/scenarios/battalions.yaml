game: Seven against four
text: An attack on a battalion in the woods.
rulesets: [./battalions.yaml]
state: {woods: true}
steps: let result = combat(7, 4)
watch:
  result: result
