constants:
  people_per_roll: 6

tables:
  person_in:
    cite: Future Highways, combat
    text: Who is in each seat of the occupant table.
    ruling: After a changeover, the driver is whoever has the wheel.
    takes: {v: vehicle, seat: Seat}
    gives: occupant?
    key: seat
    rows:
      driver_seat:
        label: Whoever is at the wheel
        script: first(o for o in living(v) if o.at_wheel)
      gunner_1:
        label: The first gunner
        script: numbered_gunner(v, 1)
      gunner_2:
        label: The tail gunner, or else the second gunner
        script: numbered_gunner(v, 2)
      gunner_3:
        label: The third gunner
        script: numbered_gunner(v, 3)
      passenger_1:
        label: The first passenger
        script: numbered_passenger(v, 1)
      passenger_2:
        label: The second passenger
        script: numbered_passenger(v, 2)
      passenger_3:
        label: The third passenger
        script: numbered_passenger(v, 3)

rules:
  head_counts:
    cite: Future Highways, combat
    text: Only the living count. Once someone is killed, the vehicle carries one person fewer.
    ruling: The count is fixed before a critical, so a death changes the next critical and not this one.
    script: |
      value living(v: vehicle) = [o for o in v.occupants if o.alive]
      value head_count(v: vehicle) = count(living(v))

  roll_for_who_is_hit:
    cite: Future Highways, combat
    text: One die, read on the occupant table, finds the victim of a driver critical.
    script: |
      event who_is_hit(v: vehicle, facing: Facing = front) -> list of occupant:
        let seat = seat_hit(v, roll d6, head_count(v), facing)
        return [person_hit(v, seat, [])]
      value person_hit(v: vehicle, seat: Seat, struck: list of occupant) -> occupant:
        return person_in(v, seat)

  alone_in_the_vehicle:
    cite: Future Highways, combat
    text: The roll is only for a vehicle that really has several people in it. Someone alone is simply hit.
    ruling: Cargo is not a person, and is never hit.
    script: |
      instead of who_is_hit(v) when head_count(v) <= 1: return living(v)

  numbering:
    cite: Future Highways, combat
    text: Gunners and passengers are numbered 1, 2 and 3 before any die is rolled.
    ruling: >
      They are numbered in the order that the game lists them, and close up when one dies.
      Dual-role crew are gunners. Co-drivers, and a driver who has handed over, follow the passengers.
    script: |
      value gunners_of(v: vehicle) = [o for o in living(v) if is_gunner(o) and not o.at_wheel]
      value passengers_of(v: vehicle) = [o for o in living(v) if crew_role(o) == passenger]
      value spare_drivers(v: vehicle) = [
        o for o in living(v) if o.role in [driver, co_driver] and not o.at_wheel]
      value numbered(people: list of occupant, n: int) -> occupant?:
        return people[n] if n <= count(people) else none
      value numbered_gunner(v: vehicle, n: int) = numbered(gunners_of(v), n)
      value numbered_passenger(v: vehicle, n: int) = numbered(passengers_of(v) + spare_drivers(v), n)

  tail_gunner_is_second:
    cite: Future Highways, combat
    text: A tail gunner takes the number 2, and the other gunners are numbered around that.
    ruling: Of several tail gunners, the first listed is gunner 2.
    script: |
      value tail_gunners(v: vehicle) = [o for o in living(v) if o.tail_gunner]
      instead of numbered_gunner(v, n) when count(tail_gunners(v)) > 0:
        let tail = tail_gunners(v)[1]
        if n == 2: return tail
        return numbered(gunners_of(v) - [tail], 1 if n == 1 else n - 1)

  everyone_aboard_has_a_seat:
    cite: Future Highways, combat
    text: Those whom the occupant table does not name take its empty seats, or fall under the later rolls.
    ruling: >
      Those whom no roll from the side would name line up: passengers, then spare drivers, then gunners. They
      fill the column's empty seats in the order driver, gunners, passengers; if they are too few, the first
      seats stay empty. In a crowd, the last passengers give up their places to the crew, and the rest of the
      line makes up the groups for the later rolls.
    script: |
      value seats_named_in_column(v: vehicle, people: int) -> list of Seat:
        let seats: set of Seat = [seat_hit(v, die, min(people, people_per_roll), side) for die in 1..6]
        return [seat for seat in seats]
      value people_left_out_of_column(v: vehicle, named: list of occupant?) -> list of occupant:
        let riding = [o for o in passengers_of(v) if o not in named]
        let working = [o for o in spare_drivers(v) + gunners_of(v) if o not in named]
        let room = count(o for o in named if o == none) - count(working)
        let seated = [riding[n] for n in 1..min(room, count(riding))]
        return seated + working + (riding - seated)

      value person_filling_empty_seat(v: vehicle, seat: Seat) -> occupant?:
        let seats = seats_named_in_column(v, head_count(v))
        let line = people_left_out_of_column(v, [person_in(v, each) for each in seats])
        let empty = [each for each in seats if person_in(v, each) == none]
        let spare = max(count(empty) - count(line), 0)
        return first(line[n - spare] for n in spare + 1..count(empty) if empty[n] == seat)

      value person_in_later_group(v: vehicle, seat: Seat, rolls_made: int) -> occupant?:
        let named = [person_in(v, each) for each in seats_named_in_column(v, head_count(v))]
        let line = people_left_out_of_column(v, named)
        let ahead = count(o for o in named if o == none) + people_per_roll * (rolls_made - 1)
        let group = [line[n] for n in ahead + 1..min(ahead + people_per_roll, count(line))]
        if count(group) == 0: return none
        let seats = seats_named_in_column(v, head_count(v) - people_per_roll * rolls_made)
        return first(group[min(n, count(group))] for n in 1..count(seats) if seats[n] == seat)

  empty_seats:
    cite: Future Highways, combat
    text: A hit on a gunner that the vehicle does not have is a hit on a passenger.
    ruling: >
      The same goes for any empty seat. If nobody fills it, the substitute is the first listed passenger not
      yet hit; failing that, anyone else who is not driving; and last of all the driver.
    script: |
      instead of person_hit(v, seat, struck) when person_in(v, seat) == none:
        let filler = person_filling_empty_seat(v, seat)
        return substitute(v, struck) if filler == none or filler in struck else filler
      value substitute(v: vehicle, struck: list of occupant) -> occupant:
        # Spare drivers are numbered with the passengers, so they come before the gunners.
        let not_driving = spare_drivers(v) + gunners_of(v)
        return first(o for o in passengers_of(v) + not_driving + living(v) if o not in struck)

  more_than_six:
    cite: Future Highways, combat
    text: >
      With more than {people_per_roll} people aboard, split them into groups of {people_per_roll} and a
      remainder, and roll once for each group in the column for its size. Each roll hits someone.
    script: |
      instead of who_is_hit(v, facing) when head_count(v) > people_per_roll:
        let struck: list of occupant = []
        let remaining = head_count(v)
        while remaining > 0:
          let seat = seat_hit(v, roll d6, min(remaining, people_per_roll), facing)
          struck += [person_hit(v, seat, struck)]
          remaining -= people_per_roll
        return struck

  nobody_is_hit_twice:
    cite: Future Highways, combat
    text: >
      One critical never hits the same person twice. On every roll after the first, a driver or
      gunner result is a passenger.
    ruling: >
      That holds for a natural 1 or 6 too. A later roll falls on its own group, who take the column's seats in
      order, and the last of them any left over. But once the driver or the tail gunner has been hit, a driver
      or gunner result goes to the substitute. So does any hit on the crew while a passenger is left to take
      it, which shields crew for whom the first roll has no seat.
    script: |
      instead of person_hit(v, seat, struck) when count(struck) > 0 despite empty_seats:
        let crew_hit = any(o.at_wheel or o == first(tail_gunners(v)) for o in struck)
        if crew_hit and seat in [driver_seat, gunner_1, gunner_2, gunner_3]: return substitute(v, struck)
        let victim = person_in_later_group(v, seat, count(struck))
        let unhit = passengers_of(v) - struck
        let at_risk = unhit if count(unhit) > 0 else living(v) - struck
        return victim if victim in at_risk else substitute(v, struck)

  roof_hits:
    cite: Future Highways, combat
    text: A critical on the roof or the turret hits the tail gunners as well.
    ruling: That is any critical on the roof, wherever it lands. A tail gunner is still hit only once.
    script: |
      instead of who_is_hit(v, facing) when facing == roof despite alone_in_the_vehicle, more_than_six:
        let struck = usual()
        return struck + (tail_gunners(v) - struck)
      after part_critical(v, facing, zone) when facing == roof or zone == turret:
        for o in tail_gunners(v): driver_critical(o)

examples:
  nobody rolls for a lone driver or an empty car:
    vehicles:
      coupe: {cargo: 2, occupants: {ann: {role: driver}}}
      parked: {}
    dice: []
    steps: |
      let struck = who_is_hit(coupe) + who_is_hit(parked)
      expect struck == [ann]
  four people count as three once one is killed:
    vehicles:
      saloon:
        like: civilian_car
        occupants: {ann: {role: driver}, bob: {role: gunner}, cyd: {}, dee: {}}
    dice: [4, 6, 4]
    steps: |
      expect head_count(saloon) == 4
      hit(saloon, side)            # a 4 among four people is passenger 2
      expect not dee.alive and head_count(saloon) == 3
      let struck = who_is_hit(saloon, side)
      expect struck == [bob]       # among three it is the gunner
  a driver, a gunner and a passenger share the risk from the side:
    vehicles: {van: {occupancy: 3, occupants: {ann: {role: driver}, bob: {role: gunner}, cyd: {}}}}
    steps: hit(van, side)
    odds: {"not ann.alive": 1/18, "not bob.alive": 1/18, "not cyd.alive": 1/18}
  people are numbered as listed, and close up:
    vehicles:
      bus:
        occupancy: 7
        occupants:
          ann: {role: driver}
          bob: {role: co_driver}
          cyd: {role: gunner}
          dee: {role: dual_role}
          eve: {role: gunner}
          fay: {}
          gus: {role: loader}
    steps: |
      expect person_in(bus, gunner_1) == cyd and person_in(bus, gunner_2) == dee
      expect person_in(bus, gunner_3) == eve and person_in(bus, passenger_1) == fay
      expect person_in(bus, passenger_2) == gus and person_in(bus, passenger_3) == bob
      kill(cyd)
      expect person_in(bus, gunner_1) == dee and person_in(bus, gunner_3) == none
  after a changeover, the driver who is hit is the one at the wheel:
    vehicles: {van: {occupancy: 2, occupants: {ann: {role: driver}, bob: {role: dual_role}}}}
    dice: [1]
    steps: |
      change_over(bob)
      let struck = who_is_hit(van)
      expect struck == [bob]
      expect person_in(van, gunner_1) == none and person_in(van, passenger_1) == ann
  the tail gunner is gunner 2, wherever listed:
    vehicles:
      van:
        occupancy: 4
        occupants:
          ann: {role: driver}
          bob: {role: gunner, tail_gunner: true}
          cyd: {role: gunner}
          dee: {role: gunner}
    steps: |
      expect person_in(van, gunner_1) == cyd and person_in(van, gunner_2) == bob
      expect person_in(van, gunner_3) == dee
      kill(cyd); kill(dee)
      expect person_in(van, gunner_1) == none and person_in(van, gunner_2) == bob
  with no gunner, the first passenger is hit:
    vehicles: {van: {occupancy: 3, occupants: {ann: {role: driver}, bob: {role: co_driver}, cyd: {}}}}
    dice: [3]
    steps: |
      let struck = who_is_hit(van, side)
      expect struck == [cyd]
  substitutes are passengers, then other crew, then the driver:
    vehicles: {van: {occupancy: 3, occupants: {ann: {role: driver}, bob: {role: gunner}, cyd: {}}}}
    steps: |
      expect substitute(van, []) == cyd
      expect substitute(van, [cyd]) == bob
      expect substitute(van, [cyd, bob]) == ann
  a co-driver who is passenger 1 takes the hits on empty seats, wherever listed:
    vehicles:
      van: {occupancy: 3, occupants: {ann: {role: driver}, bob: {role: gunner}, cyd: {role: co_driver}}}
    steps: hit(van, side)
    odds: {"not ann.alive": 1/18, "not bob.alive": 1/18, "not cyd.alive": 1/18}
  six people take one face each, whatever their roles:
    vehicles:
      bus: {occupancy: 6, occupants: {ann: {role: driver}, p1: {}, p2: {}, p3: {}, p4: {}, p5: {}}}
      rig:
        occupancy: 6
        occupants:
          bob: {role: driver}
          cyd: {role: co_driver}
          g1: {role: gunner}
          g2: {like: g1}
          g3: {like: g1}
          g4: {like: g1}
    steps: |
      expect [person_hit(bus, seat_hit(bus, die, 6, side), []) for die in 1..6] == [ann, p1, p5, p2, p3, p4]
      expect [person_hit(rig, seat_hit(rig, die, 6, side), []) for die in 1..6] == [bob, g1, g3, cyd, g4, g2]
  someone left out of the column takes its last empty seat, and the substitute the others:
    vehicles:
      van: {occupancy: 5, occupants: {ann: {role: driver}, bob: {role: co_driver}, p1: {}, p2: {}, p3: {}}}
    steps: expect person_hit(van, gunner_2, []) == bob and person_hit(van, gunner_1, []) == p1
  with the driver dead, both passengers are at risk:
    vehicles: {van: {occupancy: 3, occupants: {ann: {role: driver, alive: false}, bob: {}, cyd: {}}}}
    steps: hit(van, side)
    odds: {"not bob.alive": 1/12, "not cyd.alive": 1/12}
  gunners in their own seats leave more of the passengers to the second roll:
    vehicles:
      bus:
        occupancy: 8
        occupants:
          {ann: {role: driver}, bob: {role: gunner}, cyd: {role: gunner},
           p1: {}, p2: {}, p3: {}, p4: {}, p5: {}}
    dice: [3, 2, 2, 5]
    steps: |
      let struck = who_is_hit(bus, side) + who_is_hit(bus, side)
      expect struck == [p1, p4, bob, p5]
  everyone in a crowd can be hit:
    vehicles:
      flatbed:
        like: pickup
        occupants: {ann: {role: driver}, p1: {}, p2: {}, p3: {}, p4: {}, p5: {}, p6: {}, p7: {}, p8: {}}
    steps: |
      for o in who_is_hit(flatbed, side): kill(o)
      expect survivors(flatbed) == 7
    odds:
      not (ann.alive and p2.alive and p3.alive and p4.alive and p5.alive): 5/6
      not p1.alive: 11/36
      not p6.alive: 5/18
      not p7.alive: 5/18
      not p8.alive: 11/36
  a dead driver is not hit again:
    vehicles:
      van: {occupancy: 3, occupants: {ann: {role: driver, alive: false}, bob: {role: gunner}, cyd: {}}}
    dice: [1]
    steps: |
      let struck = who_is_hit(van)
      expect struck == [cyd]
  a pickup with a driver and eight passengers rolls two ones:
    vehicles:
      flatbed:
        like: pickup
        occupants: {ann: {role: driver}, p1: {}, p2: {}, p3: {}, p4: {}, p5: {}, p6: {}, p7: {}, p8: {}}
    dice: [1, 1]
    steps: |
      let struck = who_is_hit(flatbed)
      expect struck == [ann, p1]
  nine people roll as six and then as three, and a death does not cancel the second hit:
    vehicles:
      flatbed:
        like: pickup
        occupants: {ann: {role: driver}, p1: {}, p2: {}, p3: {}, p4: {}, p5: {}, p6: {}, p7: {}, p8: {}}
    dice: [5, 5, 6, 6]
    steps: |
      hit(flatbed, side)           # a 5 is passenger 3 among six, and the last of the other three
      expect [o for o in flatbed.occupants if not o.alive] == [p3, p8]
  seven people roll two dice, and six roll one:
    vehicles:
      bus:
        occupancy: 7
        occupants: {ann: {role: driver}, p1: {}, p2: {}, p3: {}, p4: {}, p5: {}, p6: {}}
    dice: [1, 1, 1]
    steps: |
      let struck = who_is_hit(bus)
      expect struck == [ann, p1]
      kill(p6)
      struck = who_is_hit(bus)
      expect struck == [ann]
  twelve people roll two dice, and the same face hits one of each six:
    vehicles:
      bus:
        occupancy: 12
        occupants:
          {ann: {role: driver}, p1: {}, p2: {}, p3: {}, p4: {}, p5: {},
           p6: {}, p7: {}, p8: {}, p9: {}, p10: {}, p11: {}}
    dice: [4, 4]
    steps: |
      let struck = who_is_hit(bus, side)
      expect struck == [p2, p10]
  a second roll never hits the driver or a gunner while there are passengers:
    vehicles:
      bus:
        occupancy: 9
        occupants:
          {ann: {role: driver}, bob: {role: gunner}, cyd: {role: gunner, tail_gunner: true},
           p1: {}, p2: {}, p3: {}, p4: {}, p5: {}, p6: {}}
    steps: |
      let struck = who_is_hit(bus, side)
      expect count(struck) == 2 and struck[1] != struck[2] and struck[2].role == passenger
  in a crowd, a co-driver and a fourth gunner face the first roll, and passengers the second:
    vehicles:
      coach:
        occupancy: 8
        occupants:
          {ann: {role: driver}, bob: {role: co_driver}, p1: {}, p2: {}, p3: {}, p4: {}, p5: {}, p6: {}}
      rig:
        occupancy: 7
        occupants:
          {cyd: {role: driver}, g1: {role: gunner}, g2: {like: g1}, g3: {like: g1}, g4: {like: g1},
           q1: {}, q2: {}}
    steps: |
      let in_coach = who_is_hit(coach, side)
      let in_rig = who_is_hit(rig, side)
      expect in_coach[2].role == passenger and in_rig[2].role == passenger
    odds: {bob in in_coach: 1/6, g4 in in_rig: 1/6}
  crew beyond the first roll's seats are hit only once no passenger is left, from any side:
    vehicles:
      rig:
        occupancy: 8
        occupants:
          {ann: {role: driver}, bob: {role: co_driver}, g1: {role: gunner}, g2: {like: g1}, g3: {like: g1},
           g4: {like: g1}, g5: {like: g1}, pat: {}}
    steps: |
      let struck = who_is_hit(rig, pick(every Facing))
      expect count(struck) == 2 and pat in struck
      kill(pat)
      struck = who_is_hit(rig, side)
    odds: {g5 in struck: 5/6}      # unless the first roll hits the driver, and the second goes to the substitute
  on a second roll, even a natural 1 or 6 is a passenger:
    vehicles:
      bus:
        occupancy: 7
        occupants:
          {ann: {role: driver}, bob: {role: gunner, tail_gunner: true},
           p1: {}, p2: {}, p3: {}, p4: {}, p5: {}}
    dice: [6, 1, 1, 6]
    steps: |
      let struck = who_is_hit(bus)
      expect struck == [bob, p1]
      struck = who_is_hit(bus)
      expect struck == [ann, p1]
  thirteen people roll three dice:
    vehicles:
      bus:
        occupancy: 13
        occupants:
          {ann: {role: driver}, p1: {}, p2: {}, p3: {}, p4: {}, p5: {}, p6: {},
           p7: {}, p8: {}, p9: {}, p10: {}, p11: {}, p12: {}}
    dice: [1, 1, 1]
    steps: |
      let struck = who_is_hit(bus)
      expect struck == [ann, p1, p2]
  a roof hit reaches every tail gunner:
    vehicles:
      rig:
        occupancy: 3
        occupants:
          ann: {role: driver}
          bob: {role: gunner, tail_gunner: true}
          cyd: {role: gunner, tail_gunner: true}
    dice: [1]
    steps: |
      let struck = who_is_hit(rig, roof)
      expect struck == [ann, bob, cyd] and person_in(rig, gunner_2) == bob
  a driver critical on the roof hits the tail gunner too, but only once:
    vehicles:
      van: {occupancy: 2, occupants: {ann: {role: driver}, bob: {role: gunner, tail_gunner: true}}}
    dice: [1, 6, 1]
    steps: |
      let struck = who_is_hit(van, roof)
      expect struck == [ann, bob]
      struck = who_is_hit(van, roof)
      expect struck == [bob]
      struck = who_is_hit(van, floor)
      expect struck == [ann]
  a roof hit on a crowded vehicle still rolls for each group:
    vehicles:
      bus:
        occupancy: 7
        occupants:
          {ann: {role: driver}, bob: {role: gunner, tail_gunner: true},
           p1: {}, p2: {}, p3: {}, p4: {}, p5: {}}
    dice: [1, 1]
    steps: |
      let struck = who_is_hit(bus, roof)
      expect struck == [ann, p1, bob]
  every roof critical reaches the tail gunner:
    vehicles:
      van: {occupancy: 2, occupants: {ann: {role: driver}, bob: {role: gunner, tail_gunner: true}}}
    steps: critical_hit(van, roof)
    odds: {"not bob.alive": 1/6}
  a critical on the bodywork from the side does not:
    vehicles:
      van: {occupancy: 2, occupants: {ann: {role: driver}, bob: {role: gunner, tail_gunner: true}}}
    dice: [3]
    steps: |
      critical_hit(van, side)
      expect bob.alive
