enums:
  Nationality: [german, russian, british, french, italian, american, finnish]
  Quality: [elite, first_line, crew_counter]
  Counter: [infantry, vehicle_crew, single_man, hero]

constants:
  usual_nationality: german
  inexperienced_morale: 6
  inexperienced_aim: 1

kinds:
  vehicle:
    armored: bool = true
    nationality: Nationality = usual_nationality
    morale: int?                   # the crew's morale, in place of its nationality's
    owner_before_capture: Player?  # the side that it started on, once it has changed hands
  occupant:
    counter: Counter = infantry    # what the unit is on foot; a crew becomes vehicle_crew at set-up
    unit: occupant?                # names one person of the same unit; worked out at set-up if left out
    rider: bool = false            # a passenger who rides on the outside
    nationality: Nationality?      # that of the vehicle, if left out
    own_morale: int?               # morale on foot or as a passenger, in place of the nationality's
    leader_morale: int?            # makes this crew member an armor leader
    inexperienced: bool = false

assumed:
  morale_levels: the figures are reported, and were not checked against the nationality chart
  usual_nationality: a game that names no nationality needs one

tables:
  morale_levels:
    cite: "5.1"
    text: The morale of each nationality's best elite squad, best first-line squad and vehicle-crew counter.
    takes: {nationality: Nationality, quality: Quality}
    gives: int
    key: nationality
    column: quality
    columns: [elite, first_line, crew_counter]
    rows:
      german: [8, 7, 7]
      russian: [8, 7, 7]
      british: [8, 7, 7]
      french: [8, 7, 7]
      italian: [7, 7, 6]
      american: [8, 6, 6]
      finnish: [8, 8, 7]

rules:
  inherent_crew:
    cite: "5.1"
    text: >
      Every armed vehicle has a crew, which needs no counter while it is inside. Infantry that take a
      vehicle over are a temporary crew, and follow the same rules unless one says otherwise.
    ruling: >
      A vehicle is armed if it lists a weapon. Its living occupants who are not passengers act as one
      crew, which works the vehicle for as long as one of them lives. One person listed alone stands for a
      whole crew, unless marked `counter: single_man`.
    script: |
      value armed(v: vehicle) = count(v.weapons) > 0
      value manning(v: vehicle) = [o for o in v.occupants if o.alive and o.role != passenger]
      value crew(v: vehicle) = [o for o in manning(v) if armed(v)]
      value has_crew(v: vehicle) = count(crew(v)) > 0
      value is_crew(o: occupant) = o.vehicle != none and o in crew(o.vehicle)
      value passengers(v: vehicle) = [o for o in v.occupants if o.alive and o.role == passenger]

  inherent_driver:
    cite: "5.1"
    text: An unarmed vehicle has only a driver, who never gets out and never counts as a crew.
    ruling: >
      The driver need not be listed. Anyone listed who is not a passenger stands for the driver, and
      the vehicle stops for good once they are all dead.
    script: |
      value driverless(v: vehicle) = not armed(v) and count(manning(v)) == 0
        and any(o.role != passenger for o in v.occupants)
      forbid abandon(v) as driver_stays when not armed(v)
        because "the driver of an unarmed vehicle never leaves it"
      forbid any action(v: vehicle) as needs_driver when driverless(v) because "{v} has lost its driver"

  units:
    text: >
      People act, check morale and suffer as units, one to a counter. A mark that the set-up gives to one
      person holds for the whole unit.
    ruling: >
      A crew is one unit, however its people came to their posts. The passengers inside are another and the
      riders a third, with single men and heroes apart from them. Each person who starts on foot is a unit.
      The field `unit` groups passengers and people on foot otherwise.
    script: |
      value at_post(o: occupant) = o.vehicle != none and o.role != passenger
      value same_unit(o: occupant, p: occupant) = o.vehicle == p.vehicle and at_post(o) == at_post(p)
        and (at_post(o) or o.unit == p.unit)
      value members(o: occupant) -> list of occupant:
        # Looking no further than this keeps the odds of one vehicle apart from those of the rest.
        let near = [p for p in every occupant if p.unit == o.unit] if o.vehicle == none else o.vehicle.occupants
        return [p for p in near if p.alive and same_unit(o, p)]
      value units_among(people: list of occupant) = [
        o for o in people if o == first(p for p in people if p.alive and same_unit(o, p))]
      value is_single_man(o: occupant) = o.counter in [single_man, hero]
      value starts_with(o: occupant, p: occupant) -> bool:
        if o.role != passenger: return p.role != passenger
        if is_single_man(o): return p == o
        return p.role == passenger and p.rider == o.rider and p.counter == o.counter and p.unit in [none, p]

      after set_up():
        for o in every occupant:
          if o.unit == none:
            o.unit = o if o.vehicle == none else first(p for p in o.vehicle.occupants if starts_with(o, p))
          if o.nationality == none:
            o.nationality = usual_nationality if o.vehicle == none else o.vehicle.nationality
        for o in every occupant:
          for p in members(o):
            if p.inexperienced: o.inexperienced = true
            if p.plus_one: o.plus_one = true
            if p.stunned: o.stunned = true
            if p.pinned: o.pinned = true
            if p.broken: o.broken = true

  counter_form:
    cite: "5.1"
    text: >
      On foot, a crew is shown by a vehicle-crew counter and uses that counter's morale, which may be worse
      than it had inside. It acts as any infantry crew does, and can man a vehicle again.
    ruling: >
      Infantry and single men who served as a temporary crew come out as what they were. Other units
      use their nationality's first-line morale unless the game gives them their own.
    script: |
      after set_up():
        for o in every occupant:
          if is_crew(o) and o.counter == infantry: o.counter = vehicle_crew
      value morale_of(o: occupant) -> int:
        if o.own_morale != none: return o.own_morale
        return morale_levels(o.nationality, crew_counter if o.counter == vehicle_crew else first_line)

  morale_inside:
    cite: "5.1"
    text: >
      Inside an armored vehicle a crew has the morale of its nationality's best elite infantry. Inside an
      unarmored one it has that of the best first-line infantry.
    ruling: A vehicle's own `morale` is for the side that it started on. Captors use their nationality's.
    script: |
      value crew_morale(v: vehicle) -> int:
        if v.morale != none and v.owner_before_capture in [none, v.owner]: return v.morale
        return morale_levels(first(crew(v)).nationality, elite if v.armored else first_line)
      instead of morale_of(o) when is_crew(o): return crew_morale(o.vehicle)

  armor_leader:
    cite: "5.1, 3.42"
    text: A crew with an armor leader uses his morale.
    script: |
      value armor_leaders(v: vehicle) = [o for o in crew(v) if o.leader_morale != none]
      instead of crew_morale(v) when count(armor_leaders(v)) > 0:
        return first(armor_leaders(v)).leader_morale

  inexperienced_crew:
    cite: "5.1, 3.45"
    text: >
      An inexperienced crew acts as if it had a poor armor leader whom it can never lose: its morale is
      {inexperienced_morale}, and it adds {inexperienced_aim} when it fires the main armament.
    ruling: A real armor leader does not make up for it.
    script: |
      value inexperienced(v: vehicle) = any(o.inexperienced for o in crew(v))
      instead of crew_morale(v) when inexperienced(v) despite armor_leader: return inexperienced_morale
      modify to_hit_drm(w), fire_drm(w) by inexperienced_aim
        when w.armament == primary and inexperienced(w.vehicle) and not hero_fires(w)

examples:
  those who are not passengers are one crew:
    vehicles:
      tank: {weapons: {gun: {}}, occupants: {ann: {role: driver}, bob: {role: gunner}, pat: {}}}
    steps: |
      expect crew(tank) == [ann, bob] and passengers(tank) == [pat]
      expect members(bob) == [ann, bob] and is_crew(ann) and not is_crew(pat)
      kill(ann)
      expect crew(tank) == [bob] and can_move(tank) and can_fire(tank)
      kill(bob)
      expect abandoned(tank) and not can_move(tank) and not can_fire(tank)
  an unarmed vehicle has a driver and no crew:
    state: {phase: movement}
    vehicles: {truck: {like: opel_blitz}, cart: {armored: false, occupants: {pat: {}}}}
    steps: |
      expect not has_crew(truck) and not abandoned(truck) and can_move(truck) and can_move(cart)
      expect refused abandon(truck) by inherent_driver
      move(truck)
      kill(truck.driver)
      expect not can_move(truck) and not truck.in_motion
      expect refused move(truck) by inherent_driver
  passengers, riders and single men are separate units:
    vehicles:
      tank:
        weapons: {gun: {}}
        occupants:
          ann: {role: driver}
          pat: {}
          pia: {}
          ray: {rider: true}
          rex: {rider: true}
          hal: {rider: true, counter: hero}
          hob: {rider: true, counter: hero}
    occupants: {fay: {}, gus: {unit: fay}, ivo: {}}
    steps: |
      expect units_among(tank.occupants) == [ann, pat, ray, hal, hob]
      expect members(pia) == [pat, pia] and members(ray) == [ray, rex]
      expect members(fay) == [fay, gus] and members(ivo) == [ivo]
  a passenger who takes a post is one of the crew:
    vehicles: {tank: {weapons: {gun: {}}, occupants: {ann: {role: gunner}, pat: {}, pia: {}}}}
    steps: |
      pat.role = driver
      expect members(ann) == [ann, pat] and members(pia) == [pia]
      leave_vehicle(ann)
      expect members(ann) == [ann, pat] and pia.vehicle == tank
  a mark on one person holds for the unit:
    vehicles:
      tank:
        weapons: {gun: {}}
        occupants:
          ann: {role: driver}
          bob: {role: gunner, inexperienced: true, plus_one: true, stunned: true, pinned: true}
          pat: {}
          pia: {broken: true}
    steps: |
      expect ann.inexperienced and ann.plus_one and ann.stunned and ann.pinned and not ann.broken
      expect pat.broken and not (pat.inexperienced or pat.plus_one or pat.stunned or pat.pinned)
  morale is elite under armor, first-line without, and the counter's own outside:
    vehicles:
      tank: {like: pzkpfw_ivh, nationality: finnish}
      sherman: {like: m4}
      jeep: {armored: false, nationality: american, weapons: {mg: {}}, occupants: {joe: {role: driver}}}
    occupants: {fin: {nationality: finnish}, moe: {own_morale: 9}}
    steps: |
      expect morale_of(sherman.driver) == 8 and morale_of(joe) == 6
      expect morale_of(fin) == 8 and morale_of(moe) == 9
      leave_vehicle(tank.driver)
      expect tank.gunner.counter == vehicle_crew and morale_of(tank.gunner) == 7
  every nationality has its morale:
    steps: |
      for nation in [german, russian, british, french]:
        expect [morale_levels(nation, q) for q in [elite, first_line, crew_counter]] == [8, 7, 7]
      expect morale_levels(italian, elite) == 7 and morale_levels(italian, crew_counter) == 6
      expect morale_levels(american, first_line) == 6 and morale_levels(finnish, first_line) == 8
  a vehicle's own morale replaces the nationality's:
    vehicles: {tank: {like: pzkpfw_ivh, morale: 5}}
    steps: expect crew_morale(tank) == 5
  that morale does not pass to captors, and comes back with the first owners:
    state: {phase: close_combat}
    vehicles: {tank: {morale: 10, weapons: {gun: {}}}}
    occupants:
      fay: {beneath: tank}
      gus: {beneath: tank, owner: second_player, nationality: italian}
    steps: |
      enter(gus, tank); fire_resolved()
      expect crew_morale(tank) == 7
      leave_vehicle(gus); enter(fay, tank); fire_resolved()
      expect crew_morale(tank) == 10
  an armor leader lends his morale:
    vehicles:
      tank:
        morale: 7
        weapons: {gun: {}}
        occupants: {ann: {role: driver}, lee: {role: commander, leader_morale: 10}}
    steps: expect morale_of(ann) == 10
  an inexperienced crew has morale 6 and aims the main gun badly:
    vehicles:
      tank:
        weapons: {gun: {}, mg: {like: coaxial_machine_gun}}
        occupants: {lee: {role: commander, exposed: true, inexperienced: true, leader_morale: 9}}
    steps: |
      expect morale_of(lee) == 6
      expect to_hit_drm(gun) == 1 and fire_drm(gun) == 1 and fire_drm(mg) == 0
  a crew's inexperience does not spoil a hero's aim:
    vehicles:
      tank:
        weapons: {aa: {type: machine_gun, mount: anti_aircraft}}
        occupants: {ann: {role: commander, inexperienced: true}, hal: {rider: true, counter: hero}}
    steps: |
      expect fire_drm(aa) == 0
      set_hatches(tank, true)
      expect fire_drm(aa) == 1
