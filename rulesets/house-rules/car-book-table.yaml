# The occupant table, its location modifiers and the Two-Seat matrix in car-combat are
# reconstructions. If you own the real ones, this is the form to type them into.
#
# EVERY FIGURE BELOW IS A PLACEHOLDER. None of them comes from the book.
#
#   1. Copy this file, and give it a name of your own after `ruleset:`.
#   2. Type over the figures, and delete the line under `assumed:` for each one you replace.
#   3. Change the examples to match your book, and run:  cupola test my-table.yaml
#   4. Play with it:  cupola odds car-loaded-pickup --with my-table.yaml
ruleset: car-book-table
title: The car occupant table, typed in from the book (placeholder figures)
text: A form to type the book's occupant table, its modifiers and the Two-Seat matrix into.
extends: [car-combat]

change:
  constants:                       # what the location of the critical adds to the die
    front_modifier: -2
    side_modifier: 0
    rear_modifier: 2
    roof_modifier: 1
    floor_modifier: 0

  tables:
    # One row for each modified roll. Keep the first and last rows open-ended, so that no modifier
    # can run off the table. Leave out the natural 1 and 6, empty seats and the split above six
    # people: those are rules of their own, and they work with any table.
    occupant_table:
      rows:
        #     2 people     3 people     4 people     5 people     6 people
        <=1: [driver_seat, driver_seat, driver_seat, driver_seat, driver_seat]
        2:   [driver_seat, driver_seat, gunner_1,    gunner_1,    gunner_1]
        3:   [driver_seat, gunner_1,    gunner_1,    gunner_3,    gunner_3]
        4:   [gunner_1,    gunner_1,    passenger_1, passenger_1, passenger_1]
        5:   [gunner_1,    passenger_1, passenger_2, passenger_2, passenger_2]
        6:   [gunner_1,    passenger_2, passenger_3, passenger_3, passenger_3]
        7+:  [passenger_1, gunner_2,    gunner_2,    gunner_2,    gunner_2]

    # Write `cabin` for a driver critical, `cabin_on(5)` if it needs 5 or more on a second die,
    # `turret` for the turret, and `elsewhere` for any other part.
    two_seat_matrix:
      rows:
        #     front      side       rear         floor        roof
        1-2: [elsewhere, elsewhere, elsewhere,   elsewhere,   elsewhere]
        3-4: [elsewhere, elsewhere, elsewhere,   elsewhere,   turret]
        5:   [elsewhere, cabin,     cabin_on(5), cabin_on(5), cabin_on(4)]
        6:   [cabin,     cabin,     cabin,       cabin_on(5), cabin]

assumed:
  occupant_table: a placeholder until the book's table is typed in
  two_seat_matrix: a placeholder until the book's matrix is typed in
  front_modifier: a placeholder until the book's figure is typed in
  side_modifier: a placeholder until the book's figure is typed in
  rear_modifier: a placeholder until the book's figure is typed in
  roof_modifier: a placeholder until the book's figure is typed in
  floor_modifier: a placeholder until the book's figure is typed in

examples:
  # These three check your typing. Change them to what your book says.
  the column for four people, read from the top:
    steps: |
      expect [occupant_table(die, 4, side) for die in 1..7] == [
        driver_seat, gunner_1, gunner_1, passenger_1, passenger_2, passenger_3, gunner_2]
  a 3 among four people, from each direction:
    steps: |
      expect occupant_table(3, 4, front) == driver_seat
      expect occupant_table(3, 4, floor) == gunner_1
      expect occupant_table(3, 4, roof) == passenger_1
      expect occupant_table(3, 4, rear) == passenger_2
  a critical from the rear reaches the cabin 2 times in 9, and one in 6 of those kills:
    vehicles: {coupe: {occupancy: 2, occupants: {ann: {role: driver}, bob: {}}}}
    steps: critical_hit(coupe, rear)
    odds: {"survivors(coupe) == 1": 1/27}

  # These two hold whatever you type.
  a natural 1 and a natural 6 still ignore the location:
    vehicles:
      van:
        occupancy: 3
        occupants: {ann: {role: driver}, bob: {role: gunner, tail_gunner: true}, cyd: {}}
    dice: [1, 6]
    steps: |
      let struck = who_is_hit(van, rear) + who_is_hit(van, front)
      expect struck == [ann, bob]
  two ones on the loaded pickup still hit the driver and a passenger:
    vehicles:
      flatbed:
        like: pickup
        occupants: {ann: {role: driver}, p1: {}, p2: {}, p3: {}, p4: {}, p5: {}, p6: {}, p7: {}, p8: {}}
    dice: [1, 1]
    steps: |
      let struck = who_is_hit(flatbed)
      expect struck == [ann, p1]
