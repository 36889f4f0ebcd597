# An action that starts a turn of its own.

an action may start another turn, and so on without end:
  rules: |
    kinds: {game: {face: int = 0}}
    rules:
      r:
        script: |
          action spin(v: vehicle):
            game.face = roll d3
            if game.face == 1: take_turn(v)
  game: |
    vehicles: {top: {}}
    players: {me: {controls: [top], wants: game.face == 3}}
    steps: take_turn(me)
    odds: {game.face == 3: 1}
  command: test game.yaml

turns within turns count towards the limit on calls:
  rules: |
    rules: {r: {script: "action stall(v: vehicle): take_turn(v)"}}
  game: |
    vehicles: {red: {}, blue: {}}
    players:
      reds: {controls: [red], wants: 1}
      blues: {controls: [blue], plays: [stall]}
    steps: take_turn(blue); let n = choose(reds, [1, 2])
    watch: {n: n}
  command: simulate game.yaml --trials 1 --seed 1 --jobs 1
  fails: limit
  says: [calls 200 deep]
