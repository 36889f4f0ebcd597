# No rule of play reads these. They are for tactics.
constants:
  places_looked_ahead: 5
  pursuit_gap: 3                       # places

kinds:
  game:
    places_parked_in: set of place     # those of an area to hold, noted so that routes are seldom planned anew

assumed:
  places_looked_ahead: No source says how to drive.
  pursuit_gap: No source says how to drive.

rules:
  board_car_aims:
    text: >
      A tactic drives for the objective. A defender follows the nearest enemy toward the way
      off, or waits for it if well ahead. A car with nowhere to go, or that finds the area full, turns on
      the nearest enemy.
    script: |
      value quarry(v: vehicle) -> vehicle?:
        let foes = battle_foes_left(v)
        let nearest = places_to_nearest_foe(v, v.at)
        return first(battle_vehicles_by_rank([foe for foe in foes if distance(v.at, foe.at) == nearest]))
      before activate_in_battle() when game.objective == hold_the_area:
        let parked: set of place = [
          car.at for car in every vehicle if car.speed == 0 and takes_up_room(car) and car.at in game.objective_area]
        if parked != game.places_parked_in: game.places_parked_in = parked
      value free_places_of_the_area() = [
        p for p in game.objective_area if passable(p) and p not in game.places_parked_in]
      value places_to_area(p: place) = min(distance(p, goal) for goal in free_places_of_the_area())
      value lead_over_quarry(v: vehicle) = places_to_area(quarry(v).at) - places_to_area(v.at)
      value breaking_out(v: vehicle) = game.objective == leave_by_the_edge and v.attacking
      value makes_for_the_area(v: vehicle) -> bool:
        if game.objective == destroy_the_enemy: return false
        if breaking_out(v): return true
        if v.at in game.objective_area: return false
        if game.objective == hold_the_area: return count(free_places_of_the_area()) > 0
        return quarry(v) != none and quarry(v).speed > 0 and lead_over_quarry(v) <= (pursuit_gap if v.speed > 0 else 0)
      value stands_and_fights(v: vehicle) -> bool:
        if makes_for_the_area(v): return false
        let foe = quarry(v)
        if foe == none or game.objective == hold_the_area: return true
        if game.objective == leave_by_the_edge and (foe.speed > 0 or lead_over_quarry(v) > 0 and can_move(foe)):
          return true
        # Shunting round brings a gun to bear sooner than driving in circles does.
        let close = distance(v.at, foe.at) <= pursuit_gap and in_sight(v.at, foe.at)
        if close and can_fire(v) and (v.speed == 0 or foe.speed == 0): return true
        let well_placed = cover_at(v.at) > 0 or battle_facing(v, foe) == roof
        return well_placed and any(battle_best_kill_rating(w) > 0 for w in v.weapons)

  board_car_routes:
    text: A tactic plans a route that keeps to the road where it can, and changes lanes no more than it has to.
    script: |
      value crooked(a: place, b: place) = abs(a.column - b.column) + abs(a.row - b.row) - distance(a, b)
      value driving_cost(a: place, b: place) -> number?:
        if not ground_allows(a, b) or b in game.places_parked_in: return none
        return 10 * ground_points(a, b) + (0 if b.terrain == road else 10) + crooked(a, b)
      value route_to_area(p: place) -> list of place:
        let gap = places_to_area(p)
        let goals = [goal for goal in free_places_of_the_area() if distance(p, goal) == gap]
        let least = min(crooked(p, goal) for goal in goals)
        return route(p, first(goal for goal in goals if crooked(p, goal) == least), driving_cost())
      value place_to_steer_for(a: place, b: place) -> place:
        if in_sight(a, b) and all(passable(p) for step in between(a, b) for p in step): return b
        let way = route(a, b, driving_cost())
        return way[1] if count(way) > 0 else b

  board_car_courses:
    text: >
      A tactic judges a heading by the degrees between it and the way that the car should go. One that leads into an
      obstacle or off the board, with no lane to change to, is worse than any other.
    script: |
      value places_ahead(p: place, d: Direction) -> list of place:
        let places = lanes_beside(p, d)
        if ahead(p, d) != none: places += [ahead(p, d)]
        return [next for next in places if ground_allows(p, next)]
      value way_is_shut(v: vehicle, d: Direction) = not any(
        can_step(v, v.at, p) or p == ahead(v.at, d) and speed_behind(v, p) > 0 for p in places_ahead(v.at, d))
      value degrees_off_the_route(p: place, d: Direction) -> int:
        let way = [p] + route_to_area(p)
        if count(way) == 1: return 0
        let degrees = 0 if way[2] in places_ahead(p, d) else degrees_off(p, d, way[2])
        # Of headings that serve for now, the one that goes straight along more of the route is a little better.
        let steps = min(2 * places_looked_ahead, count(way) - 1)
        return degrees + count(n for n in 1..steps if way[n + 1] != ahead(way[n], d))
      value degrees_off_aim(v: vehicle, d: Direction) -> int:
        let broadside = count(v.weapons) > 0 and all(front not in battle_arc(w.mount) for w in v.weapons)
        return abs(degrees_off(v.at, d, quarry(v).at) - (90 if broadside else 0))
      value degrees_astray(v: vehicle, d: Direction) -> int:
        let shut = 200 if way_is_shut(v, d) else 0
        if makes_for_the_area(v): return shut + degrees_off_the_route(v.at, d)
        if quarry(v) == none: return shut
        if stands_and_fights(v): return (shut if v.speed > 0 else 0) + degrees_off_aim(v, d)
        return shut + degrees_off(v.at, d, place_to_steer_for(v.at, quarry(v).at))
      value gain_by_steering(v: vehicle, d: Direction) = degrees_astray(v, v.heading) - degrees_astray(v, d)

  board_car_speeds:
    text: >
      A tactic looks {places_looked_ahead} places ahead, and goes no faster than lets it slow down for bad ground, a
      turn, a car that it cannot pass, or the edge. It does not stop for what it can steer round. A pursuer closes
      to within {pursuit_gap} places, and slows to keep pace only once it is level.
    script: |
      value speed_for_the_ground(p: place, d: Direction, leaving: bool) -> int:
        let speed = 1000
        let places: set of place = [p]
        for gap in 0..places_looked_ahead - 1:
          places = [next for each in places for next in places_ahead(each, d)]
          if count(places) == 0: return min(speed, mph_per_speed_factor * max(gap, 1))
          if leaving and any(next in game.objective_area for next in places): break
          let limits = [terrain_safe_speed(next.terrain) for next in places]
          if none not in limits: speed = min(speed, max(limits) + mph_per_speed_factor * gap)
        return speed
      value speed_for_the_route(p: place, d: Direction) -> int:
        if any(degrees_off_the_route(p, other) + 1 < degrees_off_the_route(p, d) for other in headings_beside(d)):
          return battle_swerve_safe_speed
        let way = [p] + route_to_area(p)
        for gap in 0..min(places_looked_ahead, count(way) - 1) - 1:
          if way[gap + 2] not in places_ahead(way[gap + 1], d):
            return battle_swerve_safe_speed + mph_per_speed_factor * max(gap - 1, 0)
        return 1000
      value can_swerve(v: vehicle, p: place) = makes_for_the_area(v) and any(
        ahead(p, d) != none and can_step(v, p, ahead(p, d)) for d in headings_beside(v.heading))
      value speed_for_the_traffic(v: vehicle) -> int:
        let here = v.at
        for gap in 0..places_looked_ahead - 1:
          let next = ahead(here, v.heading)
          if next == none: break
          if vehicle_at(next) != none and not any(can_step(v, here, p) for p in lanes_beside(here, v.heading)):
            # A car that is moving may brake, so leave it more room.
            if vehicle_at(next).speed > 0: return speed_behind(v, next) + mph_per_speed_factor * max(gap, 1)
            return max(mph_per_speed_factor * (gap + 1), battle_swerve_safe_speed if can_swerve(v, here) else 0)
          here = next
        return 1000
      value speed_for_the_task(v: vehicle) -> int:
        if not makes_for_the_area(v): return 0 if stands_and_fights(v) else battle_swerve_safe_speed
        if v.speed == 0 and degrees_off_the_route(v.at, v.heading) > 120: return 0     # shunt round first
        if breaking_out(v): return v.battle_top_speed
        if game.objective == hold_the_area:
          let way = route_to_area(v.at)
          # Too near for more than one turn on the move: stop and shunt, or the car would circle.
          if count(way) == 1 and degrees_off(v.at, v.heading, way[1]) > 60: return 0
          return mph_per_speed_factor * count(way)
        let lead = lead_over_quarry(v)
        if lead < -pursuit_gap: return v.battle_top_speed
        if lead < 0 and guns_bearing_from(v, v.at) == 0: return quarry(v).speed + mph_per_speed_factor
        if lead < 0: return max(v.speed, quarry(v).speed)
        return quarry(v).speed - (mph_per_speed_factor if lead > 0 else 0)
      value wanted_speed(v: vehicle) -> int:
        if way_is_shut(v, v.heading):
          return min(speed_for_the_task(v), battle_swerve_safe_speed) if can_swerve(v, v.at) else 0
        let speed = min(
          speed_for_the_task(v), speed_for_the_traffic(v), speed_for_the_ground(v.at, v.heading, breaking_out(v)))
        return min(speed, speed_for_the_route(v.at, v.heading)) if makes_for_the_area(v) else speed
      value hunting(v: vehicle) = not makes_for_the_area(v) and not stands_and_fights(v)
        and guns_bearing_from(v, v.at) == 0
      value in_a_hurry(v: vehicle) = makes_for_the_area(v)
        and (v.attacking or game.objective == hold_the_area or lead_over_quarry(v) < -pursuit_gap)

  board_car_lanes:
    text: >
      A tactic picks a lane that leads to the objective, with no car in it that it would soon catch up. Of those it takes
      the one that is least exposed, and from which most of its guns bear. It takes none where its route leaves the
      road. A gunner waits for the move if that shortens the range.
    script: |
      value clear_run(v: vehicle, p: place) -> int:
        let here = p
        for run in 0..places_looked_ahead - 2:
          let next = ahead(here, v.heading)
          if next == none: break
          if not ground_allows(here, next) or here.terrain == road and next.terrain != road: return run
          let caught_up = places_looked_ahead * (v.speed - speed_behind(v, next)) >= (run + 1) * v.speed
          if vehicle_at(next) != none and caught_up: return run
          here = next
        return places_looked_ahead - 1
      value lane_worth(v: vehicle, p: place?) -> number:
        if p == none or not can_step(v, v.at, p): return -100
        if ahead(p, v.heading) != none and count(places_ahead(p, v.heading)) == 0: return -50     # a dead end
        let on_route = p != ahead(v.at, v.heading) and makes_for_the_area(v) and p == first(route_to_area(v.at))
        let driving = (20 if p.terrain == road else 0) + 3 * clear_run(v, p) + (2 if on_route else 0)
        return driving + guns_bearing_from(v, p) - exposure_at(v, p)
      value gain_by_changing_lane(v: vehicle, p: place) -> number:
        let next = ahead(v.at, v.heading)
        let turning_off = next != none and next.terrain != road and can_step(v, v.at, next)
          and makes_for_the_area(v) and next == first(route_to_area(v.at))
        return 0 if turning_off else lane_worth(v, p) - lane_worth(v, next)
      value guns_bearing_from(v: vehicle, p: place) = count(
        w for w in v.weapons if quarry(v) != none and bears_from(w, p, quarry(v).at))
      # Equal targets go by where they are, and not by how they are listed.
      modify battle_target_rank(w, target) by place_in_board_order(target.at)
      value better_after_the_move(w: weapon) -> bool:
        let v = w.vehicle
        let next = ahead(v.at, v.heading)
        if next == none or not can move(v): return false
        let target = first(battle_targets_likeliest_first(w)).at
        return distance(next, target) < distance(v.at, target) and bears_from(w, next, target)
