game: A vault that gives nothing until the ninth turn of the right key
rulesets: [core]
kinds:
  vehicle: {takings: int = 0, tumblers: int = 0}
vehicles: {van: {}}
rules:
  thieving:
    script: |
      action pick_pockets(v: vehicle): v.takings += 1
      action turn_key(v: vehicle, key: int in 0..2):
        v.tumblers = v.tumblers + 1 if key == v.tumblers * v.tumblers % 5 % 3 else 0
        if v.tumblers == 9: v.takings += 30
players:
  gang: {controls: [van], wants: van.takings}
steps: |
  repeat 10: act(van)
watch: {takings: van.takings}
