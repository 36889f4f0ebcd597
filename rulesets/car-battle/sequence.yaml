kinds:
  vehicle:
    battle_seating: list of occupant   # gunners and passengers, in the order in which they were numbered

change:
  rules:
    battle_turn:
      text: >
        Roll for the initiative. In each phase, every vehicle of the side that has it acts, and then every one of
        the other's. The turn ends after the last phase in which anyone moves, or after the first if nobody does.
      script: |
        event play_battle_turn():
          let order = battle_acting_order(first(roll_battle_initiative()))
          while true:
            for v in order:
              activate_in_battle(v)
              if battle_is_decided(): return
            if not battle_turn_goes_on(): break
            end_phase()
          end_turn()
        value battle_turn_goes_on() = game.phase < phases_per_turn
          and any(speed_factor(v) > game.phase and in_the_battle(v) for v in every vehicle)
    battle_casualties:
      text: A vehicle is in the battle while it is fit to move, or someone aboard can fire any of its weapons.
      script: |
        value in_the_battle(v: vehicle) = can_move(v) or can_fire(v)
          or not knocked_out(v) and any(mans(o, w) for o in v.occupants for w in v.weapons)

rules:
  battle_reflexes:
    text: A vehicle's bonus to the initiative is its drive skill.
    script: |
      modify battle_initiative_bonus(v) by drive_skill(v)

  battle_order_within_a_side:
    text: >
      Of a side's vehicles, the one with the most damage points as the turn starts acts first. Of equals it is the
      more dangerous, by its guns, their arcs and its crew, and then the first listed.
    script: |
      value battle_threat_rating(v: vehicle) = head_count(v) + sum(
        3 + w.damage_modifier + count(battle_arc(w.mount)) for w in v.weapons)
      value battle_acting_rank(v: vehicle) = -100 * v.damage_points - battle_threat_rating(v)
      value battle_vehicles_by_rank(cars: list of vehicle) -> list of vehicle:
        if count(cars) < 2: return cars
        let ranks: set of int = [battle_acting_rank(v) for v in cars]
        return [v for rank in ranks for v in cars if battle_acting_rank(v) == rank]
      value battle_acting_order(winner: vehicle) = (
        battle_vehicles_by_rank(battle_friends(winner)) + battle_vehicles_by_rank(battle_enemies(winner)))

  battle_activation:
    text: A vehicle's people act before its move or after it, as the rules allow them. The move has to be made.
    script: |
      event activate_in_battle(v: vehicle):
        vehicle_acts_in_battle(v, 1 + sum(o.actions for o in v.occupants))
        if can move(v):
          move(v)
          vehicle_acts_in_battle(v, sum(o.actions for o in v.occupants))

  battle_numbering:
    cite: Future Highways, combat
    text: Before any die is rolled, each player numbers the gunners and the passengers of each vehicle.
    ruling: Only the first three of each are picked, and none if the game gives `battle_seating`.
    script: |
      before fight_battle():
        for v in every vehicle:
          if count(v.battle_seating) == 0:
            number_battle_seats(v, gunners_of(v) - tail_gunners(v), "gunner")
            number_battle_seats(v, passengers_of(v), "passenger")
      event number_battle_seats(v: vehicle, people: list of occupant, title: text):
        if count(people) > 1:
          repeat min(count(people), 3):
            let next = choose(v, people - v.battle_seating, "Who is the next {title} of {v}?")
            v.battle_seating += [next]
      instead of gunners_of(v), passengers_of(v) when count(v.battle_seating) > 0:
        let people = usual()
        return [o for o in v.battle_seating if o in people] + (people - v.battle_seating)

examples:
  a car moves whether its player likes it or not, and the turn ends with the last move:
    state: {battle_turns_left: 1, battle_opening_range: 10}
    vehicles:
      red: {speed: 60, occupants: {ann: {role: driver}}}
      blue: {speed: 20, occupants: {bob: {role: driver}}}
    players: {reds: {controls: [red], may: []}, blues: {controls: [blue], may: []}}
    steps: |
      fight_battle()
      expect battle_range(red, blue) == 6 and game.phase == 1
  the better driver usually has the initiative:
    vehicles:
      red: {occupants: {ann: {role: driver, skill: 4}}}
      blue: {occupants: {bob: {role: driver}}}
    steps: let order = roll_battle_initiative()
    odds: {first(order) == red: 13/16}
  the soundest car leads, however they are listed:
    vehicles: {battered: {damage_points: 3}, sound: {}, armed: {weapons: {gun: {}}}, blue: {}}
    players: {reds: {controls: [battered, sound, armed]}}
    steps: expect battle_acting_order(blue) == [blue, armed, sound, battered]
  a gunner fires before the move and the driver after it, until the battle is decided:
    vehicles:
      red:
        occupancy: 2
        speed: 20
        occupants: {ann: {role: driver}, cyd: {role: gunner}}
        weapons: {laser: {}, cannon: {}}
      blue: {damage_points: 1, occupants: {bob: {role: driver}}, weapons: {gun: {}}}
    players: {reds: {controls: [red], plays: [fire]}}
    dice: [6, 1, 1, 6, 5]
    steps: |
      fight_battle()
      expect laser.used_by == cyd and cannon.used_by == ann and battle_won_by(red)
  the owner picks who sits where:
    state: {battle_turns_left: 0}
    vehicles:
      van:
        occupancy: 5
        occupants: {ann: {role: driver}, bob: {role: gunner}, cyd: {role: gunner}, dan: {}, eve: {}}
    choices: [cyd, eve]
    steps: |
      fight_battle()
      expect person_in(van, gunner_1) == cyd and person_in(van, passenger_1) == eve
      kill(eve)
      expect person_in(van, passenger_1) == dan
  a tail gunner keeps a car in the battle, wherever his gun is listed:
    vehicles:
      rig:
        occupancy: 2
        occupants: {ann: {role: driver}, bob: {role: gunner, tail_gunner: true, controls: false}}
        weapons: {laser: {}, stinger: {mount: tail_mount}}
      hulk: {like: rig, damage_points: 0}
    steps: |
      kill(rig.ann)
      expect in_the_battle(rig) and not in_the_battle(hulk)
      kill(rig.bob)
      expect not in_the_battle(rig)
  a co-driver takes the wheel of an armed car, and drives on to a draw:
    state: {battle_turns_left: 1}
    vehicles:
      red: {occupancy: 2, occupants: {ann: {role: driver}, cyd: {role: co_driver}}, weapons: {gun: {}}}
      blue: {occupants: {bob: {role: driver}}}
    players: {reds: {controls: [red], plays: stock}, blues: {controls: [blue], may: []}}
    steps: |
      kill(ann); fight_battle()
      expect cyd.at_wheel and not battle_is_decided()
