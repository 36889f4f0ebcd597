enums:
  Zone: [cabin, turret, elsewhere] # where a critical lands; the cabin is a driver critical

constants:
  critical_roll: 6
  ordinary_damage_points: 18
  ordinary_armour: 3

assumed:
  ordinary_damage_points: known only for the Renegade and the Interceptor; others borrow the Renegade's
  ordinary_armour: known only for the Renegade and the Interceptor; others borrow the Renegade's
  damage_modifier: the crew rules give no weapon figures
  two_seat_matrix: the real matrix is lost; this is the standard one with the cabin easier to reach

kinds:
  vehicle:
    damage_points: int = ordinary_damage_points
    armour: int = ordinary_armour
    cargo: int = 0                 # how many passengers its cargo is equal to
  weapon:
    damage_modifier: int = 0

change:
  rules:
    destruction:
      cite: Dark Future, damage
      text: A vehicle with no damage points left is wrecked. It cannot be driven, move or fire.
      ruling: Losing everyone aboard does not wreck a vehicle.
      script: |
        value knocked_out(v: vehicle) = v.damage_points == 0
        forbid move(v) when knocked_out(v) because "{v} is wrecked"
        forbid drive(o), fire(o) when knocked_out(o.vehicle) because "{o.vehicle} is wrecked"

tables:
  standard_matrix:
    cite: Dark Future, target matrix
    text: Where a critical hit lands. "Cabin on (5)" is the cabin if a second die shows 5 or more.
    takes: {facing: Facing}
    gives: Zone
    key: roll d6
    column: facing
    columns: [front,   side,      rear,        floor,       roof]
    rows:
      1-2: [elsewhere, elsewhere, elsewhere,   elsewhere,   elsewhere]
      3-4: [elsewhere, elsewhere, elsewhere,   elsewhere,   turret]
      5:   [elsewhere, elsewhere, cabin_on(5), cabin_on(5), cabin_on(4)]
      6:   [cabin,     cabin,     cabin_on(5), cabin_on(5), cabin_on(4)]
  two_seat_matrix:
    cite: White Line Fever, Two-Seat Car Critical Hit Target Matrix
    text: Where a critical hit lands on a car that carries more than one person.
    ruling: A reconstruction. Wherever the standard matrix reaches the cabin, this needs one less.
    takes: {facing: Facing}
    gives: Zone
    key: roll d6
    column: facing
    columns: [front,   side,      rear,        floor,       roof]
    rows:
      1-2: [elsewhere, elsewhere, elsewhere,   elsewhere,   elsewhere]
      3-4: [elsewhere, elsewhere, elsewhere,   elsewhere,   turret]
      5:   [cabin,     cabin,     cabin_on(4), cabin_on(4), cabin_on(3)]
      6:   [cabin,     cabin,     cabin_on(4), cabin_on(4), cabin_on(3)]

rules:
  damage_roll:
    cite: Dark Future, damage
    text: >
      A weapon that hits does one die of damage, plus its modifier, less the target's armour. If the die
      itself shows at least {critical_roll}, it is a critical hit as well.
    script: |
      event weapon_hit(w: weapon, target: vehicle, facing: Facing = front):
        let die = roll d6
        let damage = max(die + w.damage_modifier - target.armour, 0)
        target.damage_points = max(target.damage_points - damage, 0)
        if die >= critical_roll: critical_hit(target, facing)

  critical_hits:
    cite: Dark Future, critical hits
    text: Roll on the target matrix to see where a critical hit lands. The cabin means a driver critical.
    ruling: A critical on any other part is announced, and its effect is left to the players.
    script: |
      event critical_hit(v: vehicle, facing: Facing = front):
        let zone = target_zone(v, facing)
        if zone == cabin: hit(v, facing)
        else: part_critical(v, facing, zone)
      event target_zone(v: vehicle, facing: Facing) -> Zone:
        return standard_matrix(facing)
      event cabin_on(needed: int) -> Zone:
        return cabin if roll d6 >= needed else elsewhere
      event part_critical(v: vehicle, facing: Facing, zone: Zone):
        say "the critical misses the cabin of {v} ({zone}), and its effect is left to the players"

  two_seat_cars:
    cite: Future Highways, combat
    text: >
      A car that carries more than one person, or cargo equal to a passenger, uses the Two-Seat
      matrix. Other vehicles, such as trucks and jetcopters, keep their usual one.
    ruling: The standard matrix stands in for the usual one of those other vehicles.
    script: |
      instead of target_zone(v, facing) when is_car(v) and head_count(v) + v.cargo > 1:
        return two_seat_matrix(facing)

examples:
  armour comes off the damage:
    vehicles: {outlaw: {like: renegade, weapons: {laser: {damage_modifier: 2}}}, patrol: {like: interceptor}}
    dice: [5, 1]
    steps: |
      weapon_hit(laser, patrol)
      expect patrol.damage_points == 21
      weapon_hit(laser, patrol)
      expect patrol.damage_points == 21
  a natural 6 is a critical, however thick the armour:
    vehicles:
      outlaw: {weapons: {laser: {}}}
      coupe: {armour: 6, occupants: {ann: {role: driver}}}
    dice: [6, 6, 6]
    steps: |
      weapon_hit(laser, coupe)
      expect coupe.damage_points == 18 and not ann.alive
  the last damage point wrecks a vehicle:
    vehicles:
      outlaw: {weapons: {cannon: {}}}
      coupe: {damage_points: 2, speed: 20, occupants: {ann: {role: driver}}, weapons: {laser: {}}}
    dice: [4, 5]
    steps: |
      weapon_hit(cannon, coupe)
      expect not knocked_out(coupe)
      weapon_hit(cannon, coupe)
      expect knocked_out(coupe) and not can_move(coupe) and not can_fire(coupe)
      expect refused move(coupe) by destruction
      expect refused drive(ann) by destruction
      expect refused fire(ann, laser) by destruction
  a critical from the front kills a lone driver once in 36:
    vehicles: {coupe: {occupants: {ann: {role: driver}}}}
    steps: critical_hit(coupe, front)
    odds: {"not ann.alive": 1/36}
  the rear, the floor and the roof need a second roll:
    vehicles:
      tailed: {occupants: {ann: {role: driver}}}
      mined: {occupants: {bob: {role: driver}}}
      strafed: {occupants: {cyd: {role: driver}}}
    steps: critical_hit(tailed, rear); critical_hit(mined, floor); critical_hit(strafed, roof)
    odds: {"not ann.alive": 1/54, "not bob.alive": 1/54, "not cyd.alive": 1/36}
  the Two-Seat matrix reaches the cabin twice as often from the side:
    vehicles: {coupe: {occupancy: 2, occupants: {ann: {role: driver}, bob: {}}}}
    steps: critical_hit(coupe, side)
    odds: {"survivors(coupe) == 1": 1/18}
  which vehicles use the Two-Seat matrix:
    vehicles:
      pair: {occupancy: 2, occupants: {ann: {role: driver}, bob: {}}}
      laden: {cargo: 1, occupants: {cyd: {role: driver}}}
      rig: {like: pair, chassis: truck}
    dice: [5, 5, 5, 5]
    steps: |
      let zones = [target_zone(pair, front), target_zone(laden, front), target_zone(rig, front)]
      expect zones == [cabin, cabin, elsewhere]
      kill(pair.bob)
      let alone = target_zone(pair, front)
      expect alone == elsewhere
