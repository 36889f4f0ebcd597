change:
  tactics:
    stock:
      - change_over when driverless(o.vehicle) and not knocked_out(o.vehicle)
      # The driver stays out of trouble, and presses on if the objective calls for it.
      - >
        steer when can move(o.vehicle) and way_is_shut(o.vehicle, o.vehicle.heading) and not way_is_shut(o.vehicle, to)
        and not (o.vehicle.speed <= safe_hard_braking and stands_and_fights(o.vehicle))
        preferring gain_by_steering(o.vehicle, to)
      - >
        steer when o.vehicle.speed <= min(battle_swerve_safe_speed, speed_for_the_task(o.vehicle))
        and (in_a_hurry(o.vehicle) or hunting(o.vehicle))
        and gain_by_steering(o.vehicle, to) > 1 preferring gain_by_steering(o.vehicle, to)
      - drive when speed_change < 0 and o.vehicle.speed > wanted_speed(o.vehicle)
      - >
        drive when speed_change > 0 and in_a_hurry(o.vehicle)
        and o.vehicle.speed + speed_change <= wanted_speed(o.vehicle)
      # Gunners fire before the move or after it, whichever gives the better shot.
      - fire when mans(o, w) and not better_after_the_move(w)
      - >
        fire when not o.at_wheel and not o.tail_gunner and not better_after_the_move(w)
        preferring battle_best_kill_rating(w)
      - change_lane when gain_by_changing_lane(v, to) > 0 preferring lane_worth(v, to)
      - move
      - fire when not o.at_wheel preferring battle_best_kill_rating(w)
      - fire preferring battle_best_kill_rating(w)
      # With nothing to shoot at, the driver works for a shot.
      - >
        steer when o.vehicle.speed <= battle_swerve_safe_speed and gain_by_steering(o.vehicle, to) > 1
        preferring gain_by_steering(o.vehicle, to)
      - drive when speed_change > 0 and o.vehicle.speed + speed_change <= wanted_speed(o.vehicle)

examples:
  a runner speeds up, passes a parked car without braking, and gets away:
    board: {grid: square, key: {r: road}, rows: [rrrrrrrr, rrrrrrrr]}
    state: {battle_turns_left: 2, objective: leave_by_the_edge, objective_area: H1..H2}
    vehicles:
      red: {at: A1, heading: east, speed: 60, attacking: true, occupants: {ann: {role: driver}}}
      blue: {at: D1, occupants: {bob: {role: driver}}}
    players: {reds: {controls: [red], plays: stock}, blues: {controls: [blue], may: []}}
    dice: [6, 1, 6, 1]
    steps: |
      fight_battle()
      expect red.broke_through and red.speed == 100
  a car slows for a bend and for a roadblock:
    board: {grid: square, key: {r: road}, rows: [rrrrrr, "-----r", "-----r", "-----r", "-----r"]}
    state: {objective: leave_by_the_edge, objective_area: [F5]}
    vehicles:
      red: {at: A1, heading: east, speed: 100, attacking: true, occupants: {ann: {role: driver}}}
      blue: {at: F4, occupants: {bob: {role: driver}}}
    steps: |
      expect wanted_speed(red) == 100
      red.at = D1
      expect wanted_speed(red) == 40
      red.at = F2; red.heading = south
      expect wanted_speed(red) == 40 and speed_for_the_route(F2, south) > 100
  a car turns round, drives to an area that it has to hold, and stops there:
    board: {grid: hex, key: {w: water}, rows: [........, ...w...., ...w...., ........]}
    state: {objective: hold_the_area, objective_area: G2..G3}
    vehicles:
      red: {at: B2, heading: north_west, attacking: true, battle_top_speed: 40, occupants: {ann: {role: driver}}}
      blue: {at: H4, occupants: {bob: {role: driver}}}
    players: {reds: {controls: [red], plays: stock}, blues: {controls: [blue], may: []}}
    steps: |
      repeat 20: activate_in_battle(red); end_turn()
      expect attackers_win() and red.speed == 0
  a pursuer with a side gun draws alongside, keeps pace, and races to catch up:
    board: {grid: square, key: {r: road}, rows: [rrrrrrrrrrrrrr, rrrrrrrrrrrrrr]}
    state: {objective: leave_by_the_edge, objective_area: N1..N2}
    vehicles:
      red: {at: B1, heading: east, speed: 40, attacking: true, occupants: {ann: {role: driver}}}
      blue: {at: A2, heading: east, speed: 40, occupants: {bob: {role: driver}}, weapons: {gun: {mount: side_mount}}}
    steps: |
      expect wanted_speed(blue) == 60
      blue.at = B2
      expect wanted_speed(blue) == 40
      red.at = H1
      expect wanted_speed(blue) == 100 and in_a_hurry(blue)
  a car in cover stays to fight, and one in the open goes after the enemy:
    board: {grid: square, rows: ["rough . . . . .", ". . . . . ."]}
    vehicles:
      red:
        {at: A1..A2, copies: 2, heading: east, attacking: true, occupants: {ann: {role: driver}}, weapons: {gun: {}}}
      blue: {at: F1, occupants: {bob: {role: driver}}}
    players: {reds: {controls: [red]}}
    steps: |
      expect wanted_speed(red_1) == 0 and wanted_speed(red_2) == 40
      expect gain_by_steering(red_1, south_east) < 0 and gain_by_steering(red_2, north_east) < 0
  a gunner fires before a move that takes the target away, and after one that brings it nearer:
    board: {grid: square, size: 7 x 1}
    vehicles:
      red:
        at: C1
        heading: east
        speed: 20
        attacking: true
        occupancy: 2
        occupants: {ann: {role: driver}, cyd: {role: gunner}}
        weapons: {gun: {mount: turret_mount}}
      behind: {at: A1, occupants: {bob: {role: driver}}}
      ahead_of_it: {like: behind, at: E1}
    players: {blues: {controls: [behind, ahead_of_it]}}
    steps: |
      expect not better_after_the_move(gun)
      ahead_of_it.damage_points = 2
      expect better_after_the_move(gun)
  a runner leaves a single lane to get round a roadblock, and does not stop:
    board: {grid: square, key: {r: road}, rows: [........, rrrrrrrr, ........]}
    state: {objective: leave_by_the_edge, objective_area: [H2]}
    vehicles:
      red: {at: B2, heading: east, speed: 40, attacking: true, occupants: {ann: {role: driver}}}
      blue: {at: D2, occupants: {bob: {role: driver}}}
    players: {reds: {controls: [red], plays: stock}}
    steps: |
      repeat 4:
        repeat 2:
          activate_in_battle(red); end_phase()
          expect red.speed >= 40
        end_turn()
      expect red.broke_through
  a car leaves room for the one ahead to brake:
    board: {grid: square, key: {r: road}, rows: [rrrrrrrrrr]}
    state: {objective: leave_by_the_edge, objective_area: [J1]}
    vehicles:
      red: {at: [A1, C1], copies: 2, heading: east, speed: 60, attacking: true, occupants: {ann: {role: driver}}}
    players: {reds: {controls: [red]}}
    steps: expect wanted_speed(red_1) == 80 and wanted_speed(red_2) == 100
  a car drives round one that is parked in the area, and stands and fights if the area is full:
    board: {grid: square, size: 6 x 5}
    state: {objective: hold_the_area, objective_area: C3..D3}
    vehicles:
      red: {at: B3, heading: east, attacking: true, occupants: {ann: {role: driver}}}
      blue: {at: [C3, F1], copies: 2, occupants: {bob: {role: driver}}}
    players: {reds: {controls: [red], plays: stock}, blues: {controls: [blue], may: []}}
    steps: |
      blue_2.at = D3; activate_in_battle(blue_2)
      expect stands_and_fights(red)
      blue_2.at = F1
      repeat 10: activate_in_battle(red); end_turn()
      expect red.at == D3 and red.speed == 0
  a car that has stopped shunts round to an enemy close by:
    board: {grid: square, size: 5 x 5}
    vehicles:
      red: {at: C3, attacking: true, occupants: {ann: {role: driver}}, weapons: {gun: {}}}
      blue: {at: C5, speed: 20, occupants: {bob: {role: driver}}}
    steps: expect wanted_speed(red) == 0 and gain_by_steering(red, north_east) > 0
  a car with nothing to shoot at turns before its move:
    board: {grid: square, size: 7 x 7}
    vehicles:
      red: {at: B4, speed: 20, attacking: true, occupants: {ann: {role: driver}}, weapons: {gun: {}}}
      blue: {at: G4, occupants: {bob: {role: driver}}}
    players: {reds: {controls: [red], plays: stock}}
    steps: |
      activate_in_battle(red)
      expect red.at == C3 and red.heading == north_east
  a car turns off the road where its way leads off it:
    board: {grid: square, key: {r: road}, rows: [rrrr, ....]}
    state: {objective: hold_the_area, objective_area: [B2]}
    vehicles: {red: {at: A1, heading: south_east, speed: 20, attacking: true, occupants: {ann: {role: driver}}}}
    players: {reds: {controls: [red], plays: stock}}
    steps: |
      activate_in_battle(red)
      expect red.at == B2
