rules:
  covering_for_a_seat:
    text: >
      With no living loader inside, a gunner may load the cannon. With no living gunner, a loader may fire it. Either
      pays the usual actions, so a heavy cannon then fires only every other turn.
    ruling: The source lists each role's actions, and does not say who takes those of the dead.
    script: |
      value seat_is_empty(v: vehicle, role: Role) = not any(
        o.role == role and o.alive and inside(o) for o in v.occupants)
      value covers_for_the_loader(o: occupant) = is_gunner(o) and inside(o) and seat_is_empty(o.vehicle, loader)
      value covers_for_the_gunner(o: occupant) = is_loader(o) and inside(o) and seat_is_empty(o.vehicle, gunner)
      allow load(o) when covers_for_the_loader(o) despite loaders_only
      allow fire_cannon(o) when covers_for_the_gunner(o) despite gunners_only
      instead of may_work(o, w) when w.type == cannon and covers_for_the_gunner(o): return true
      instead of loadable(w)
        when w.type == cannon and any(o.alive and covers_for_the_loader(o) for o in w.vehicle.occupants):
        return true

examples:
  a gunner loads for a dead loader, and has no time left to fire:
    board: {grid: square, size: 3 x 1}
    vehicles:
      red: {like: medium_tank, at: A1, attacking: true, weapons: {main: {shell: none}}}
      blue: {like: medium_tank, at: C1, heading: west}
    steps: |
      expect refused load(red.gunner, red.main) by loaders_only
      kill(red.loader)
      expect in_the_battle(red)
      load(red.gunner, red.main)
      expect refused fire_cannon(red.gunner, red.main, blue)
  a loader fires for a dead gunner, and with both dead the tank is beaten:
    board: {grid: square, size: 3 x 1}
    vehicles:
      red: {like: medium_tank, at: A1, attacking: true}
      blue: {like: medium_tank, at: C1, heading: west}
    steps: |
      expect refused fire_cannon(red.loader, red.main, blue) by gunners_only
      kill(red.gunner)
      expect in_the_battle(red) and can fire_cannon(red.loader, red.main, blue)
      kill(red.loader)
      expect not in_the_battle(red)
