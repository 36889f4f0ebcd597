kinds:
  game:
    attackers_edge: list of place      # their friendly board edge
    defenders_edge: list of place
  vehicle:
    deployed_at: place?                # filled in at set-up
    pivoted: bool = false              # in this turn
  place:
    factory: bool = false              # of a building: it is one great hall
    archway: bool = false              # of a building: it has a way through, at the cost of open ground

assumed:
  usual_points_a_turn: Movement points are on the counters.

change:
  constants: {usual_points_a_turn: 6}
  kinds:
    game: {battle_opening_range: 0, battle_terrain_at_hand: 0}
    vehicle: {battle_hexes_a_turn: usual_points_a_turn}
  rules:
    battle_maneuvers:
      text: >
        A vehicle's move takes it to any hex that its points reach. It has as many as its speed in hexes. A plain
        move drives about within the hex.
      ruling: It pays hex by hex, so a crew that is made to button up on a road may fall short.
      script: |
        action move_to(v: vehicle, to: place in hexes_to_move_to(v)):
          move(v)
          drive_to(v, to)
        value hexes_to_move_to(v: vehicle) -> list of place = hexes_in_reach(v) if can move(v) else []
        value hexes_in_reach(v: vehicle) = places_in_reach(v, points_a_turn(v))
        forbid move_to(v) when recalled(v) because "{v} is recalled, and has no choice of route"
        instead of points_a_turn(v): return v.battle_hexes_a_turn
        always(v: vehicle): v.battle_hexes_a_turn >= 0 because "the `battle_hexes_a_turn` of {v} has to be 0 or more"
        instead of drive_to(v, goal):
          let points = points_a_turn(v)
          for p in route(v.at, goal, step_cost(v)):
            points -= step_points(v, v.at, p)
            if points < 0 or not drives_on(v): break
            drive_by_way_of(v, [p])
            if v.at != p: break
        # A board has no line to move along.
        event shift_in_battle(v: vehicle, hexes: int): pass
    battle_leaves_out:
      text: A battle has no extra speed, and no fighting in Close Combat.
      script: |
        forbid push_speed(), fight_from(), fight_on_foot() because "a battle has no rules for that"
        forbid cross_building() because "the board shows the buildings, so use move_to"
        forbid move(v, by_road) when by_road because "the board shows the roads, so use move_to"

rules:
  hex_board_has_no_line:
    text: Range, cover and the side struck come from the board alone.
    script: |
      always(v: vehicle): v.battle_advance == 0 and v.battle_terrain == 0
        because "the board gives {v} its range and cover, so take out its `battle_advance` and `battle_terrain`"
      always: game.battle_opening_range == 0 and game.battle_terrain_at_hand == 0
        because "the board gives range and cover, so take out `battle_opening_range` and `battle_terrain_at_hand`"
      always(v: vehicle): v.battle_flanking == none and v.battle_flank == front and v.battle_side_shown == front
        because "the board gives the side struck, so set the `at` and `heading` of {v} in place of its flank"

  hex_board_roads:
    cite: "5.2"
    text: A step along a road costs the road rate, which is doubled for a vehicle that is buttoned up.
    script: |
      modify step_points(v, a, b) by road_cost(v) - terrain_points(road) when along_road(a, b)

  hex_board_buildings:
    cite: "5.3"
    text: >
      A vehicle with its crew exposed drives neither into nor out of a building, unless by an archway, which costs
      what open ground does, or from one hex of a factory to another.
    ruling: An unarmored vehicle is bound in the same way.
    script: |
      value walled(p: place) = p.terrain == building and not p.archway
      value through_a_wall(a: place, b: place) = (walled(a) or walled(b)) and not (a.factory and b.factory)
      instead of can_step(v, a, b) when through_a_wall(a, b) and not buttoned_up(v): return false
      modify ground_points(a, b) by terrain_points(open) - terrain_points(building)
        when b.archway and b.terrain == building
      always(p: place): p.terrain == building or not (p.factory or p.archway)
        because "{p} is a factory or an archway, so it needs `terrain: building` as well"

  hex_board_turning:
    text: A vehicle that has driven may still pivot, once, to end its move.
    script: |
      after pivot(v): v.pivoted = true
      allow pivot(v) when v.drove_in_battle_turn and not v.pivoted and not v.fired despite one_battle_maneuver
      after end_turn():
        for v in every vehicle: v.pivoted = false

  hex_board_friendly_edges:
    cite: "5.341"
    text: Each side has its own edge of the board.
    ruling: If the game names none, it is all of the rim that is no nearer to where an enemy began than a friend.
    script: |
      after set_up():
        for v in every vehicle:
          if v.deployed_at == none: v.deployed_at = v.at
      value on_friendly_edge(v: vehicle, p: place) -> bool:
        let named = game.attackers_edge if v.attacking else game.defenders_edge
        if count(named) > 0: return p in named
        if not on_board_edge(p): return false
        let nearest = min(distance(p, friend.deployed_at) for friend in battle_friends(v))
        return all(distance(p, enemy.deployed_at) >= nearest for enemy in battle_enemies(v))
      instead of at_own_battle_edge(v): return on_friendly_edge(v, v.at)
      always: all(on_board_edge(p) for p in game.attackers_edge + game.defenders_edge)
        because "some of `attackers_edge` or `defenders_edge` is not on the edge of the board"

  hex_board_recall:
    cite: "5.341"
    text: A recalled vehicle takes the route to a friendly edge that costs the fewest points, and stays in Motion.
    ruling: While every route is blocked, it waits where it is. It stays buttoned up until it is out of a building.
    script: |
      forbid expose_crew(v) when recalled(v) and walled(v.at) and not stuck(v)
        because "{v} is recalled, and could not drive out of the building with its crew exposed"
      value nearest_way_out(v: vehicle) -> place?:
        # Looking close by first keeps a large board quick.
        for points in [4, 8, 16, 32, 64, 1000]:
          let exits = [p for p in reach(v.at, points, step_cost(v)) if on_friendly_edge(v, p)]
          let prices = [route_cost(v.at, p, step_cost(v)) for p in exits]
          if count(exits) > 0: return first(exits[n] for n in 1..count(exits) if all(prices[n] <= m for m in prices))
        return none
      instead of fall_back_in_battle(v):
        let way_out = nearest_way_out(v)
        if way_out != none: drive_to(v, way_out)

  hex_board_leaving:
    text: A vehicle that has left the board neither acts nor is shot at.
    script: |
      instead of exit_board(v):
        drive(v)
        leave_the_board(v)
      after leave_the_board(v): v.off_board = true
      after set_up():
        for v in every vehicle:
          if v.off_board or v.left_the_board: v.off_board = true; v.left_the_board = true
      forbid fire_small_arms(o, target) when not in_play(target) because "{target} is not a target"

examples:
  a move goes as far as the points last:
    board: {grid: hex, rows: ". woods . . . ."}
    state: {phase: movement}
    vehicles: {red: {like: m4, at: A1, battle_hexes_a_turn: 4}}
    steps: |
      expect refused move_to(red, E1)
      move_to(red, D1); shift_in_battle(red, 3)
      expect red.at == D1 and red.in_motion and red.battle_advance == 0
      expect refused move_to(red, E1)
  points are never below nothing:
    board: {grid: hex, size: 2 x 1}
    vehicles: {red: {at: A1, battle_hexes_a_turn: -1}}
    breaks: battle_maneuvers
  the line has no part on a board:
    board: {grid: hex, size: 2 x 1}
    vehicles: {red: {at: A1, battle_terrain: 2}}
    breaks: hex_board_has_no_line
  nor has its opening range:
    board: {grid: hex, size: 2 x 1}
    state: {battle_opening_range: 12}
    breaks: hex_board_has_no_line
  nor has its terrain at hand:
    board: {grid: hex, size: 2 x 1}
    state: {battle_terrain_at_hand: 1}
    breaks: hex_board_has_no_line
  nor have its flanks:
    board: {grid: hex, size: 2 x 1}
    vehicles: {red: {at: A1, battle_side_shown: rear}}
    breaks: hex_board_has_no_line
  a factory is a building:
    board: {grid: hex, key: {f: {factory: true}}, rows: ". f"}
    breaks: hex_board_buildings
  moves that only the table could settle are refused:
    board: {grid: hex, size: 2 x 1}
    state: {phase: movement}
    vehicles: {red: {like: m4, at: A1}}
    steps: |
      expect refused push_speed(red) by battle_leaves_out
      expect refused cross_building(red) by battle_leaves_out
      expect refused move(red, by_road=true) by battle_leaves_out
  an exposed crew goes twice as far along a road:
    board: {grid: hex, rows: "road road road road road road"}
    state: {phase: movement}
    vehicles: {red: {like: m4, at: A1, battle_hexes_a_turn: 2}}
    steps: |
      expect hexes_to_move_to(red) == [B1, C1]
      expose_crew(red)
      expect hexes_to_move_to(red) == [B1, C1, D1, E1]
  only a buttoned-up vehicle drives into or out of a building:
    board: {grid: hex, rows: ". building ."}
    state: {phase: movement}
    vehicles: {red: {like: m4, at: A1, occupants: {commander: {exposed: true}}}}
    steps: |
      expect refused move_to(red, B1)
      button_up(red); move_to(red, B1); set_hatches(red, true)
      expect not can_step(red, B1, C1)
  an exposed crew may use an archway, or move within a factory:
    board:
      grid: hex
      key: {a: {terrain: building, archway: true}, f: {terrain: building, factory: true}}
      rows: ". a . f f"
    vehicles: {red: {like: spw_251_1, at: A1}}
    steps: |
      expect step_cost(red, A1, B1) == 1 and can_step(red, B1, C1)
      expect can_step(red, D1, E1) and not can_step(red, C1, D1)
  a move may end with one pivot:
    board: {grid: hex, size: 1 x 4}
    state: {phase: movement}
    vehicles: {red: {like: m4, at: A2, attacking: true}, blue: {at: A1}}
    steps: |
      move_to(red, A4)
      expect battle_facing(blue, red) == rear
      pivot(red)
      expect red.heading == north
      expect refused pivot(red) by one_battle_maneuver
      end_turn()
      expect not red.pivoted
  with no edge named, each side has its own end of the board:
    board: {grid: hex, size: 5 x 3}
    vehicles: {red: {at: B2, attacking: true}, blue: {at: D2}}
    steps: expect on_friendly_edge(red, A2) and not on_friendly_edge(red, E2) and not at_own_battle_edge(red)
  a friendly edge is an edge:
    board: {grid: hex, size: 3 x 3}
    state: {attackers_edge: [B2]}
    breaks: hex_board_friendly_edges
  a recalled tank takes the cheapest way home and not the shortest, in Motion:
    board: {grid: hex, rows: ". woods woods . . . . ."}
    state: {phase: movement, attackers_edge: [A1, H1]}
    vehicles: {red: {like: m4, at: D1, attacking: true, recalled: true, battle_hexes_a_turn: 2}}
    steps: |
      expect refused move_to(red, C1) by battle_maneuvers
      end_turn()
      expect red.at == F1 and red.in_motion
      end_turn(); end_turn()
      expect red.at == H1 and red.left_the_board
  a recalled tank cannot stay in a building by opening its hatches:
    board: {grid: hex, rows: ". building"}
    state: {phase: movement, attackers_edge: [A1]}
    vehicles: {red: {like: m4, at: B1, attacking: true, recalled: true}}
    steps: |
      expect refused expose_crew(red) by hex_board_recall
      end_turn()
      expect red.left_the_board
  a recalled tank with no way home waits:
    board: {grid: hex, rows: ". water ."}
    state: {phase: movement, attackers_edge: [A1]}
    vehicles: {red: {like: m4, at: C1, attacking: true, recalled: true}}
    steps: |
      end_turn()
      expect red.at == C1 and in_play(red)
  a vehicle that has left neither acts nor is shot at:
    board: {grid: hex, size: 3 x 1}
    state: {phase: movement, objective: leave_by_the_edge, objective_area: [B1]}
    vehicles: {red: {like: m4, at: A1, attacking: true}, blue: {like: m4, at: C1}, gone: {at: A1, off_board: true}}
    occupants: {bob: {home: blue}}
    players: {blues: {controls: [blue, gone, bob], may: []}}
    steps: |
      move_to(red, B1)
      expect attackers_win() and gone.left_the_board
      expect refused stop(red) by gone_vehicle
      end_phase()
      expect refused fire_ordnance(blue.gun, red) by fires_at_others
      expect refused fire_small_arms(bob, red) by hex_board_leaving
