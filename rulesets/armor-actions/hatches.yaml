constants:
  throw_from_hatch_cm: 15
  stay_low_cover: 1

kinds:
  occupant:
    staying_low: bool = false

rules:
  turning_out:
    cite: "All: Turn In / Turn Out"
    text: Someone inside opens a hatch and stands halfway out of it.
    ruling: Everyone has a hatch, and keeps the actions of their role while turned out.
    script: |
      action turn_out(o: occupant) costs 1 from o.actions:
        o.exposed = true
      forbid turn_out(o) when not inside(o) because "{o} is not inside a vehicle"
      forbid turn_out(o) when turned_out(o) because "{o} is already turned out"
      value turned_out(o: occupant) = inside(o) and o.exposed
      always(o: occupant): not (o.riding and o.exposed) because "{o} rides outside, so cannot be in a hatch"

  turning_in:
    cite: "All: Turn In / Turn Out"
    text: Someone turned out drops back inside and shuts the hatch.
    script: |
      action turn_in(o: occupant) costs 1 from o.actions:
        o.exposed = false
      forbid turn_in(o) when not turned_out(o) because "{o} is not turned out"

  staying_low:
    cite: "All: Stay Low!"
    text: Someone turned out keeps their head down, which adds {stay_low_cover} to their cover until the next turn.
    ruling: It does not stack with itself. Other actions do not end it, but leaving the spot does.
    script: |
      action stay_low(o: occupant) costs 1 from o.actions:
        o.staying_low = true
      forbid stay_low(o) as turned_out_only when not turned_out(o) because "{o} is not turned out"
      forbid stay_low(o) when o.staying_low because "{o} is already staying low"
      modify soldier_cover(o) by stay_low_cover when o.staying_low
      after turn_in(o), change_place(o), walk(o) when o.staying_low:
        o.staying_low = false
      after end_turn() when turn_end_clears_lasting_effects():
        for o in every occupant:
          o.staying_low = false
      always(o: occupant): not o.staying_low or outside_armor(o)
        because "{o} is staying low behind a shut hatch"

  throwing:
    cite: "All: Throw"
    text: Toss something the size of a grenade out of an open hatch, as far as {throw_from_hatch_cm} cm.
    ruling: >
      A hatch is open while anyone in the vehicle is turned out, even if dead, and anyone inside may throw
      through it. What the object does when it lands is left to the players.
    script: |
      action throw(o: occupant, cm: int in 0..throwing_range(o) = throw_from_hatch_cm) costs 1 from o.actions:
        say "{o} throws an object {cm} cm"
      forbid throw(o) when inside(o) and not hatch_open(o.vehicle) because "every hatch of {o.vehicle} is shut"
      value hatch_open(v: vehicle) = any(turned_out(o) for o in v.occupants)
      value throwing_range(o: occupant) = throw_from_hatch_cm

examples:
  turning out and in takes an action each:
    vehicles: {tank: {occupants: {ann: {}}}}
    steps: |
      expect refused turn_in(ann) by turning_in
      turn_out(ann)
      expect ann.exposed and ann.actions == 2
      expect refused turn_out(ann) by turning_out
      turn_in(ann)
      expect not ann.exposed and ann.actions == 1
  riders and people on foot have no hatch:
    vehicles: {tank: {occupants: {ann: {riding: true}}}}
    occupants: {bob: {}}
    steps: |
      expect refused turn_out(ann) by turning_out
      expect refused turn_out(bob) by turning_out
  a rider cannot start turned out:
    vehicles: {tank: {occupants: {ann: {riding: true, exposed: true}}}}
    breaks: turning_out
  the crew still work from their hatches:
    vehicles: {tank: {like: medium_tank}, foe: {}}
    steps: |
      for o in tank.occupants: turn_out(o)
      expect can drive_slow(tank.driver) and can unload(tank.loader, tank.main)
      expect can fire_cannon(tank.gunner, tank.main, foe)
  staying low adds one to cover until the next turn:
    vehicles: {tank: {occupants: {ann: {exposed: true}}}}
    steps: |
      let upright = soldier_cover(ann)
      stay_low(ann)
      expect soldier_cover(ann) == upright + 1 and ann.actions == 2
      expect refused stay_low(ann) by staying_low
      end_turn()
      expect soldier_cover(ann) == upright
  nobody stays low behind a shut hatch:
    vehicles: {tank: {occupants: {ann: {exposed: true}}}}
    steps: |
      stay_low(ann); turn_in(ann)
      expect not ann.staying_low
      expect refused stay_low(ann) by staying_low
  nobody starts low behind a shut hatch:
    vehicles: {tank: {occupants: {ann: {staying_low: true}}}}
    breaks: staying_low
  leaving the spot ends staying low:
    vehicles: {tank: {occupants: {ann: {exposed: true}}}}
    occupants: {bob: {}}
    steps: |
      stay_low(ann); get_out(ann)
      stay_low(bob); walk(bob)
      expect not ann.staying_low and not bob.staying_low
  a throw needs an open hatch and reaches 15 cm:
    vehicles: {tank: {occupants: {ann: {}, bob: {}}}}
    steps: |
      expect refused throw(ann, 10) by throwing
      turn_out(bob)
      expect refused throw(ann, 16) by throwing
      expect refused throw(ann, -1) by throwing
      throw(ann, 15); throw(ann, 0)
      expect ann.actions == 1
  a dead soldier's hatch stays open:
    vehicles: {tank: {occupants: {ann: {}, bob: {exposed: true}}}}
    steps: |
      kill(bob)
      expect can throw(ann)
