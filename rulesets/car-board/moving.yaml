constants:
  safe_hard_braking: 20                # mph
  wrecking_speed: 60                   # mph

kinds:
  vehicle:
    points_saved: int = 0              # toward a place that costs more than one move

assumed:
  terrain_points: No source gives the costs of terrain.
  terrain_safe_speed: No source says how fast a car can go off the road.
  safe_hard_braking: The crew rules have no collisions.
  wrecking_speed: The crew rules have no collisions.

tables:
  terrain_safe_speed:
    text: The speed in mph above which entering each terrain takes a hazard roll. A road has none.
    takes: {terrain: Terrain}
    gives: int?
    key: terrain
    rows:
      road: none
      open: 60
      rough: 40
      else: 20

change:
  kinds:
    game: {battle_opening_range: 0}
  tables:
    terrain_points:
      rows:
        building: none
  rules:
    battle_closing:
      text: >
        Each move gives a car one point toward the place straight ahead, which it enters once it has the points for
        that step. A car that drives over the edge leaves the board.
      ruling: A car that is out of control, or has no driver, rolls on in the same way.
      script: |
        after move(v):
          let next = ahead(v.at, v.heading) if v.new_lane == none else v.new_lane
          if next == none: leave_the_board(v)
          elif not can_step(v, v.at, next): brake_hard(v, next)
          elif v.points_saved + 1 < step_points(v, v.at, next): v.points_saved += 1
          else:
            v.points_saved = 0
            about_to_enter(v, next)
            if not knocked_out(v) and not v.left_the_board: enter_place(v, next)

rules:
  board_in_place_of_the_line:
    text: Range and facing come from the board alone.
    script: |
      always: game.battle_opening_range == 0 because "the board gives the range, so take out `battle_opening_range`"
      always(v: vehicle): v.battle_advance == 0
        because "the board gives {v} its range, so take out its `battle_advance`"
      always(v: vehicle): v.battle_flanking == none and v.battle_flank == front and v.battle_side_shown == front
        because "the board gives the side struck, so set the `at` and `heading` of {v} in place of its flank"

  board_order_of_cars:
    text: >
      On a board, a side's cars act in order of how few friends they have ahead, in any lane, so that a leader makes
      room. Of equals, the first is the one furthest west, and then north.
    script: |
      value place_in_board_order(p: place) = 100 * (p.column - 1) + p.row - 1
      instead of battle_acting_rank(v):
        let leaders = [
          car for car in battle_friends(v) if takes_up_room(car) and degrees_off(v.at, v.heading, car.at) < 90]
        return 10000 * count(leaders) + place_in_board_order(v.at)

  board_off_the_road:
    text: A car that enters a place faster than is safe for its terrain makes a hazard roll.
    script: |
      after enter_place(v, p) when terrain_safe_speed(p.terrain) != none and not v.left_the_board
        and not out_of_control(v):
        force_hazard_roll(wheel_holder(v), terrain_safe_speed(p.terrain))

  board_obstacles:
    text: >
      A car whose way is blocked stays where it is. It slows to the speed of a car ahead that is going its way, and
      otherwise stops. To lose more than {safe_hard_braking} mph takes a control test, and it crashes if that fails.
      At more than {wrecking_speed} mph faster than the obstacle, that crash wrecks it.
    ruling: The car ahead comes to no harm, and a car that has stopped cannot crash.
    script: |
      value speed_behind(v: vehicle, p: place) -> int:
        let other = vehicle_at(p)
        if other == none or angle(v.heading, other.heading) >= 90: return 0
        return min(v.speed, other.speed)
      event brake_hard(v: vehicle, p: place):
        say "{v} finds its way blocked at {p}"
        let slower = speed_behind(v, p)
        if v.speed - slower <= safe_hard_braking or passes_battle_handling(v, control_test_modifier(v)):
          v.speed = slower
        else:
          if v.speed - slower > wrecking_speed:
            v.damage_points = 0
            say "{v} is wrecked"
          crash_in_battle(v)
      instead of crash_in_battle(v) when v.speed == 0: pass

  board_wrecks_in_the_road:
    text: A wreck blocks its place, as a parked car does.
    script: |
      instead of takes_up_room(v) when knocked_out(v): return not v.left_the_board

  board_after_a_crash:
    text: Nobody in a car that has crashed acts again in that phase.
    script: |
      before crash_in_battle(v) when v.speed > 0:
        for o in v.occupants: o.actions = 0

  board_cars_that_have_left:
    text: A car that has left the board takes no further part, and nor does anyone in it.
    script: |
      forbid any action(v: vehicle) when v.left_the_board because "{v} has left the board"
      forbid any action(o: occupant) when o.vehicle != none and o.vehicle.left_the_board
        because "{o.vehicle} has left the board"
      instead of activate_in_battle(v) when v.left_the_board: pass
      instead of out_of_control(v) when v.left_the_board: return false

examples:
  a car goes a place for each 20 mph, whether its player likes it or not:
    board: {grid: square, rows: "road road road road road road"}
    state: {battle_turns_left: 1}
    vehicles:
      red: {at: B1, heading: east, speed: 60, attacking: true, occupants: {ann: {role: driver}}}
      blue: {at: A1, occupants: {bob: {role: driver}}}
    players: {reds: {controls: [red], may: []}, blues: {controls: [blue], may: []}}
    steps: |
      fight_battle()
      expect red.at == E1 and red.battle_advance == 0 and battle_range(red, blue) == 4
  rough ground and a climb each take two moves:
    board: {grid: square, key: {h: {level: 1}}, rows: ". rough h"}
    vehicles: {red: {at: A1, heading: east, speed: 20, occupants: {ann: {role: driver}}}}
    dice: []
    steps: |
      for p in [A1, B1, B1, C1]:
        move(red); end_turn()
        expect red.at == p
  leaving the road at speed is a hazard:
    board: {grid: square, rows: "road road ."}
    vehicles: {red: {at: A1, heading: east, speed: 80, occupants: {ann: {role: driver}}}}
    steps: move(red); end_phase(); move(red)
    odds: {red.at == C1: 1, red.speed == 0: 1/9}
  each terrain has its safe speed:
    board: {grid: square, rows: "road . rough woods"}
    steps: expect [terrain_safe_speed(p.terrain) for p in every place] == [none, 60, 40, 20]
  a car stops short of a building, or crashes:
    board: {grid: square, rows: "road building"}
    vehicles: {red: {at: A1, heading: east, speed: 80, occupants: {ann: {role: driver}}}}
    steps: move(red)
    odds: {red.at == A1 and red.speed == 0: 1, not ann.alive: 1/18, ann.actions == 0: 1/3, knocked_out(red): 1/3}
  a car with no driver rolls on, and crashes only once:
    board: {grid: square, rows: ". water"}
    vehicles: {red: {at: A1, heading: east, speed: 60, occupancy: 2, occupants: {ann: {role: driver}, bob: {}}}}
    steps: kill(ann); move(red)
    odds: {not bob.alive: 5/36}
  a car is held up behind a slower one:
    board: {grid: square, rows: "road road"}
    vehicles:
      red: {at: A1, heading: east, speed: 60, attacking: true, occupants: {ann: {role: driver}}}
      blue: {at: B1, heading: east, speed: 40, occupants: {bob: {role: driver}}}
    dice: []
    steps: |
      move(red)
      expect red.at == A1 and red.speed == 40
  a wreck is in the way:
    board: {grid: square, rows: "road road"}
    vehicles:
      red: {at: A1, heading: east, speed: 20, attacking: true, occupants: {ann: {role: driver}}}
      blue: {at: B1, heading: east, damage_points: 0}
    steps: |
      move(red)
      expect red.at == A1 and red.speed == 0
  the leading car moves first, however they are listed:
    board: {grid: square, size: 4 x 2}
    vehicles:
      last: {at: A1, heading: east, attacking: true}
      lead: {at: B1, heading: east, attacking: true, occupants: {ann: {role: driver}}}
      blue: {at: A2}
    players: {reds: {controls: [last, lead]}}
    steps: expect battle_acting_order(last) == [lead, last, blue]
  so it does on a road that zigzags over hexes:
    board: {grid: hex, size: 4 x 2}
    vehicles:
      last: {at: B1, heading: south_east, attacking: true, occupants: {ann: {role: driver}}}
      lead: {like: last, at: C1}
      blue: {at: A2}
    players: {reds: {controls: [last, lead]}}
    steps: expect battle_acting_order(last) == [lead, last, blue]
  a car that has left neither acts nor is shot at:
    board: {grid: square, size: 2 x 1}
    vehicles:
      red:
        {at: B1, heading: east, speed: 40, control_lost: true, attacking: true,
         occupants: {ann: {role: driver}}, weapons: {gun: {mount: turret_mount}}}
      blue: {at: A1, heading: east, occupants: {bob: {role: driver}}, weapons: {cannon: {}}}
    dice: []
    steps: |
      expect can fire(bob, cannon)
      move(red); end_phase(); activate_in_battle(red)
      expect red.left_the_board and defenders_win()
      expect refused move(red) by board_cars_that_have_left
      expect refused fire(ann, gun) by board_cars_that_have_left
      expect refused fire(bob, cannon) by battle_targets
  no car starts in a building:
    board: {grid: square, rows: ". building"}
    vehicles: {red: {at: B1}}
    breaks: board_deployment
  there is no opening range:
    board: {grid: square, size: 2 x 1}
    state: {battle_opening_range: 6}
    breaks: board_in_place_of_the_line
  no car starts with an advance:
    board: {grid: square, size: 2 x 1}
    vehicles: {red: {at: A1, battle_advance: 1}}
    breaks: board_in_place_of_the_line
  no car starts with a flank:
    board: {grid: square, size: 2 x 1}
    vehicles: {red: {at: A1, battle_side_shown: rear}}
    breaks: board_in_place_of_the_line
