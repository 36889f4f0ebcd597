constants:
  road_rate: 1/2

kinds:
  vehicle:
    in_motion: bool = false
    moved: bool = false          # in this turn
    bogged: bool = false
    immobilized: bool = false
    off_board: bool = false

change:
  rules:
    mobility:
      text: >
        A vehicle is fit to move if it is in play, neither bogged nor immobilized, and in the hands of
        someone who is not stunned, shocked or broken.
      script: |
        value in_play(v: vehicle) = not knocked_out(v) and not v.off_board
        value stuck(v: vehicle) = v.bogged or v.immobilized
        value under_control(v: vehicle) = in_play(v)
          and not (abandoned(v) or driverless(v) or stunned(v) or shocked(v) or crew_broken(v))
        value can_move(v: vehicle) = under_control(v) and not stuck(v)

rules:
  moving:
    text: A vehicle moves in its owner's Movement Phase, unless it is bogged or immobilized.
    ruling: >
      Without a board, movement points and the route are left to the players. Spending more of them shows that the
      fire drawn by the last move is over. A vehicle that was in Motion during a turn counts as having moved.
    script: |
      action move(v: vehicle, by_road: bool = false):
        drive(v)
        if by_road: say "{v} pays {road_cost(v)} MP for each road hex"
      forbid move(v), cross_building(v), pivot(v), stop(v), push_speed(v), overrun(v), exit_board(v)
        as moves_in_turn when not own_phase(v.owner, movement)
        because "a vehicle moves only in its owner's Movement Phase"
      forbid move(v), cross_building(v), pivot(v), push_speed(v), overrun(v), exit_board(v)
        as moves_if_free when stuck(v) because "{v} is bogged or immobilized"

      event spend_movement(v: vehicle): v.moved = true
      event drive(v: vehicle):
        spend_movement(v)
        v.in_motion = true
        for o in every occupant:
          if o.beneath == v: o.beneath = none
      value moving_target(v: vehicle) = v.moved or v.in_motion
      after end_turn():
        for v in every vehicle: v.moved = false

  pivoting:
    text: A vehicle may turn where it stands, which counts as moving.
    script: |
      action pivot(v: vehicle): spend_movement(v)

  stopping:
    text: A moving vehicle may pay to stop. One that a result brings to a halt pays nothing.
    script: |
      action stop(v: vehicle):
        spend_movement(v)
        v.in_motion = false
      forbid stop(v) when not v.in_motion because "{v} is not moving"
      event halt(v: vehicle):
        if v.in_motion:
          v.in_motion = false
          v.moved = true
          say "{v} stops, at no cost in MP"

  excessive_speed:
    text: A vehicle may risk a breakdown for extra speed (ESB). The players resolve the attempt.
    script: |
      action push_speed(v: vehicle):
        drive(v)
        say "{v} risks a breakdown for extra speed: resolve the attempt at the table"

  leaving_the_board:
    text: A vehicle at the edge of the board may drive off it, and is then out of play.
    script: |
      action exit_board(v: vehicle):
        drive(v)
        v.off_board = true
        say "{v} leaves the board"
      forbid any action(v: vehicle) as gone_vehicle when not in_play(v) because "{v} is out of play"
      forbid any action(w: weapon) as gone_weapon when not in_play(w.vehicle)
        because "{w.vehicle} is out of play"
      forbid any action(o: occupant) as gone_people when o.vehicle != none and not in_play(o.vehicle)
        because "{o.vehicle} is out of play"

  road_movement:
    cite: "5.2"
    text: A buttoned-up vehicle pays double the road rate of {road_rate} MP.
    script: |
      value road_cost(v: vehicle) -> number: return road_rate
      instead of road_cost(v) when buttoned_up(v): return 2 * road_rate

  buildings:
    cite: "5.3"
    text: An armored vehicle with its crew exposed may not drive into or out of a building.
    script: |
      action cross_building(v: vehicle, at_open_ground_cost: bool = false, within_factory: bool = false):
        drive(v)
      forbid cross_building(v) when v.armored and crew_exposed(v)
        because "{v} must be buttoned up to drive into or out of a building"

  open_buildings:
    cite: "5.3"
    text: It may where it pays only the cost of open ground, or moves wholly within a factory.
    script: |
      allow cross_building(v, at_open_ground_cost, within_factory) when at_open_ground_cost or within_factory
        despite buildings

examples:
  a vehicle moves and stops in its own movement phase:
    vehicles: {tank: {like: pzkpfw_ivh}, foe: {like: t34_m41, owner: second_player}}
    occupants: {fay: {beneath: tank}, gus: {beneath: foe}}
    steps: |
      expect refused move(tank) by moving
      skip_to(movement)
      expect refused move(foe) by moving
      expect refused stop(tank) by stopping
      move(tank, by_road=true)
      expect tank.in_motion and fay.beneath == none and gus.beneath == foe
      stop(tank)
      expect not tank.in_motion and moving_target(tank)
      end_turn()
      expect not moving_target(tank)
  turning and pushing the speed count as moving:
    state: {phase: movement}
    vehicles: {tank: {like: pzkpfw_ivh}, racer: {like: t34_m41}}
    steps: |
      pivot(tank); push_speed(racer)
      expect tank.moved and not tank.in_motion and racer.in_motion
  a vehicle halted in motion has moved:
    vehicles: {tank: {like: pzkpfw_ivh, in_motion: true}, parked: {like: pzkpfw_ivh}}
    steps: |
      expect moving_target(tank)
      halt(tank); halt(parked)
      expect tank.moved and not tank.in_motion and not parked.moved
  bogged and immobilized vehicles stay put, but may fire:
    state: {phase: movement}
    vehicles: {mired: {like: m4, bogged: true}, lame: {like: m4, immobilized: true}}
    steps: |
      expect refused move(mired) by moving
      expect refused pivot(lame) by moving
      expect not can_move(mired) and not can_move(lame) and can_fire(lame)
  a vehicle that leaves the board is out of play:
    state: {phase: movement}
    vehicles: {tank: {like: pzkpfw_ivh}, foe: {like: t34_m41}}
    dice: []
    steps: |
      exit_board(tank)
      hit(tank)
      expect not can_move(tank) and not knocked_out(tank) and survivors(tank) == 5
      expect refused move(tank) by leaving_the_board
      expect refused fire_ordnance(tank.gun, foe) by leaving_the_board
      expect refused fire_small_arms(tank.driver, foe) by leaving_the_board
  buttoning up doubles the road rate:
    vehicles: {tank: {like: pzkpfw_ivh}, track: {like: spw_251_1}, truck: {like: opel_blitz}}
    steps: expect road_cost(tank) == 1 and road_cost(track) == 1/2 and road_cost(truck) == 1/2
  an exposed crew keeps out of buildings, with two exceptions:
    state: {phase: movement}
    vehicles: {tank: {like: pzkpfw_ivh}, track: {like: spw_251_1}}
    steps: |
      expect refused cross_building(track) by buildings
      expect can cross_building(track, at_open_ground_cost=true)
      cross_building(track, within_factory=true)
      cross_building(tank)
      expect tank.moved and track.moved
