constants:
  battle_closest_cm: 15

kinds:
  game:
    battle_cover_at_hand: Cover = light_cover   # the best that a driver can find
  vehicle:
    moved_in_battle_turn: bool = false

change:
  kinds:
    game: {battle_opening_range: 45}

assumed:
  battle_opening_range: The source does not say how far apart the sides start.
  battle_closest_cm: The source has no map, and no rule for getting round an enemy.
  battle_cover_at_hand: The source leaves the terrain to the table.

rules:
  battle_driving:
    text: >
      A driver who names an enemy turns the vehicle's front to that one. Drive Slow then does no more: the vehicle
      stays at its range, and in its cover. With no board, every move has to name one.
    ruling: Turrets start pointed at the first enemy.
    script: |
      forbid drive_slow(o, aim_at), drive(o, aim_at) when aim_at == none or same_battle_side(o.home, aim_at)
        because "{o} has to name an enemy to turn toward"
      after drive_slow(o, aim_at), drive(o, aim_at):
        o.home.moved_in_battle_turn = true
        if aim_at != none: face_battle_enemy(o.home, aim_at)
      after end_turn():
        for v in every vehicle: v.moved_in_battle_turn = false
      after set_up():
        for v in every vehicle:
          if v.aimed_at == none: v.aimed_at = first(battle_enemies(v))

  battle_overwatch:
    text: Someone on overwatch may shoot as an enemy moves. A vehicle that this stops gets no further.
    ruling: The chance passes at once, and the watcher may do nothing else with it.
    script: |
      after drive_slow(o), drive(o), walk(o), get_out(o), dismount(o): offer_battle_overwatch(o)
      event offer_battle_overwatch(mover: occupant):
        for watcher in every occupant:
          if watcher.spotted == mover:
            game.battle_crews_wait = true
            act(watcher)
            game.battle_crews_wait = false
            watcher.spotted = none
      allow overwatch_fire(o) despite out_of_battle_order

  battle_maneuvers:
    text: >
      A vehicle makes one maneuver a turn, before any other move. It is paid for as Drive Slow. A vehicle that
      changes its range leaves its cover, and any flank that it had won.
    ruling: A shot from overwatch comes as the move starts.
    script: |
      forbid close_the_range(o, enemy), open_the_range(o, enemy), work_round_the_flank(o, enemy),
          pull_into_cover(o, enemy)
        when not can drive_slow(o, enemy) because "{o} cannot take Drive Slow toward {enemy}"
      forbid close_the_range(o), open_the_range(o), work_round_the_flank(o), pull_into_cover(o), drive(o)
        as one_battle_maneuver when o.home.moved_in_battle_turn because "{o.home} has already moved this turn"
      event shift_in_battle(v: vehicle, cm: int):
        if can_move(v):
          v.battle_advance += cm
          v.cover = no_cover
          lose_battle_flank(v)

  battle_closing:
    text: >
      Take Drive Slow once or more, and advance at the vehicle's normal speed for each. On a road, Drive advances
      at its top speed. Nobody comes nearer to an enemy than {battle_closest_cm} cm.
    script: |
      value battle_room(v: vehicle) = max(battle_range_to_nearest(v) - battle_closest_cm, 0)
      action close_the_range(o: occupant, enemy: vehicle, moves: int in 1..o.actions = 1):
        repeat moves:
          if can drive_slow(o, enemy):
            drive_slow(o, enemy)
            shift_in_battle(o.home, min(o.home.speed_cm, battle_room(o.home)))
      forbid close_the_range(o, enemy, moves) when (moves - 1) * o.home.speed_cm >= battle_room(o.home)
        because "{o.home} has room to advance only {battle_room(o.home)} cm"
      after drive(o): shift_in_battle(o.home, min(o.home.top_speed_cm, battle_room(o.home)))

  battle_backing_off:
    text: Take Drive Slow, and back away at the vehicle's normal speed, no further than its own edge of the field.
    script: |
      action open_the_range(o: occupant, enemy: vehicle):
        drive_slow(o, enemy)
        shift_in_battle(o.home, -min(o.home.speed_cm, o.home.battle_advance))
      forbid open_the_range(o) when o.home.battle_advance <= 0 because "{o.home} is at its own edge of the field"

  battle_outflanking:
    text: >
      Within {battle_closest_cm} cm of an enemy, take Drive Slow and leave cover, to get round to its side, or
      from its side to its rear.
    ruling: A turret that cannot turn loses its aim at a vehicle that gets round it.
    script: |
      action work_round_the_flank(o: occupant, enemy: vehicle):
        drive_slow(o, enemy)
        if can_move(o.home):
          o.home.cover = no_cover
          gain_battle_flank(o.home, enemy)
          if turret_drive in enemy.damaged and enemy.aimed_at == o.home: enemy.aimed_at = none
      forbid work_round_the_flank(o, enemy) when battle_range(o.home, enemy) > battle_closest_cm
        because "{enemy} is more than {battle_closest_cm} cm away"
      forbid work_round_the_flank(o, enemy) when battle_facing(o.home, enemy) == rear
        because "{o.home} is already behind {enemy}"

  battle_taking_cover:
    text: Take Drive Slow, to pull into the best cover at hand.
    script: |
      action pull_into_cover(o: occupant, enemy: vehicle):
        drive_slow(o, enemy)
        if can_move(o.home): o.home.cover = game.battle_cover_at_hand
      forbid pull_into_cover(o) when cover_number(o.home.cover) >= cover_number(game.battle_cover_at_hand)
        because "there is no better cover for {o.home}"

examples:
  closing costs an action a move, leaves cover, and stops short of the enemy:
    vehicles: {red: {like: medium_tank, cover: light_cover}, blue: {like: armored_car}}
    steps: |
      close_the_range(red.driver, blue, 2)
      expect battle_range(red, blue) == 25 and red.driver.actions == 1 and red.cover == no_cover
      expect refused close_the_range(blue.driver, red, 2) by battle_closing
      close_the_range(blue.driver, red)
      expect battle_range(red, blue) == 15
  a road is quicker:
    vehicles: {red: {like: medium_tank, on_road: true}, blue: {like: medium_tank}}
    steps: |
      drive(red.driver, blue)
      expect battle_range(red, blue) == 15 and red.driver.actions == 1
  a vehicle cannot dash forward and be back in cover within a turn:
    vehicles: {red: {like: medium_tank}, blue: {like: medium_tank}}
    steps: |
      close_the_range(red.driver, blue)
      expect refused pull_into_cover(red.driver, blue) by one_battle_maneuver
      end_turn(); pull_into_cover(red.driver, blue); end_turn()
      expect red.cover == light_cover
      expect refused pull_into_cover(red.driver, blue) by battle_taking_cover
  nobody backs off the field:
    vehicles: {red: {like: medium_tank, battle_advance: 5}, blue: {like: medium_tank}}
    steps: |
      open_the_range(red.driver, blue); end_turn()
      expect battle_range(red, blue) == 45
      expect refused open_the_range(red.driver, blue) by battle_backing_off
  a flank is won from close by, and lost when the enemy turns:
    vehicles: {red: {like: medium_tank}, blue: {like: medium_tank, cover: light_cover}}
    steps: |
      expect refused work_round_the_flank(red.driver, blue) by battle_outflanking
      close_the_range(red.driver, blue, 3); end_turn()
      work_round_the_flank(red.driver, blue); end_turn()
      expect battle_facing(red, blue) == side
      work_round_the_flank(red.driver, blue); end_turn()
      expect refused work_round_the_flank(red.driver, blue) by battle_outflanking
      drive_slow(blue.driver, red)
      expect battle_facing(red, blue) == front and blue.cover == light_cover
  a locked turret cannot follow a vehicle round:
    state: {battle_opening_range: 15}
    vehicles: {red: {like: medium_tank}, blue: {like: medium_tank, damaged: [turret_drive]}}
    steps: |
      expect can fire_cannon(blue.gunner, blue.main, red)
      work_round_the_flank(red.driver, blue)
      expect refused fire_cannon(blue.gunner, blue.main, red) by turret_drive_damage
  whatever stops Drive Slow stops a maneuver:
    vehicles: {red: {like: medium_tank, damaged: [tracks]}, blue: {like: medium_tank}}
    steps: |
      expect refused close_the_range(red.driver, blue) by battle_maneuvers
      expect refused close_the_range(blue.gunner, red) by battle_maneuvers
      expect refused drive_slow(blue.driver) by battle_driving
  a shot from overwatch stops a charge where it began:
    vehicles: {red: {like: medium_tank}, blue: {like: medium_tank}}
    players: {blues: {controls: [blue], plays: [turn_out, overwatch_fire]}}
    dice: [6, 6, 5, 2]
    steps: |
      overwatch(blue.gunner)
      close_the_range(red.driver, blue, 3)
      expect tracks in red.damaged and battle_range(red, blue) == 45 and not blue.gunner.exposed
  a watcher who holds fire cannot take the shot later:
    vehicles: {red: {like: medium_tank}, blue: {like: medium_tank}}
    choices: [pass]
    steps: |
      overwatch(blue.gunner)
      drive_slow(red.driver, blue)
      expect refused overwatch_fire(blue.gunner, blue.main, red) by overwatch_fire
