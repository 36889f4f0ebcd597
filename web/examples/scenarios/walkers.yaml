game: Two shots
text: One strider fires twice at another.
rulesets: [./walkers.yaml]
vehicles: {red: {like: strider}, blue: {like: strider}}
steps: |
  repeat 2: shoot(red.cannon, blue)
watch:
  head stripped: blue.armor[head] == 0
  legs stripped: blue.armor[legs] == 0
  armor left: sum(blue.armor)
