enums:
  # The order that a shot is fired under. A base of fire is a long burst, and a heavy one two heavy bursts.
  Order: [single_shot, long_burst, heavy_burst, overwatch_shot]

constants:
  blast_damage: 1
  high_explosive_penetration: -3

kinds:
  vehicle:
    front_armor: int = 6
    side_armor: int = 4          # also the rear, roof and floor
    suppression: int = 0
  occupant:
    suppression: int = 0

assumed:
  front_armor: The source gives no vehicle figures.
  side_armor: The source gives no vehicle figures.
  high_explosive_penetration: The source does not say how penetration is checked, for any shell.

rules:
  shooting:
    cite: Fighting Armored Vehicles
    text: >
      A shot at a vehicle is checked for a hit, then for penetration, then for the type of damage.
      A shot that hits a soldier deals the weapon's damage.
    script: |
      event shoot(o: occupant, w: weapon, order: Order, target: vehicle?, soldier: occupant?, facing: Facing):
        if target != none:
          if check_hit(o, shot_accuracy(o, w, order), vehicle_cover(target, order)):
            strike(w, target, facing)
        elif check_hit(o, shot_accuracy(o, w, order), soldier_cover(soldier, order, facing)):
          wound(soldier, w.damage)
      event strike(w: weapon, target: vehicle, facing: Facing = front):
        if check_penetration(w, target, facing):
          hit(target, facing)

  hitting:
    cite: Fighting Armored Vehicles; Infantry Actions
    text: Roll a die and add the accuracy. The shot hits if that beats the target's cover.
    script: |
      value accuracy(o: occupant, w: weapon) = w.accuracy     # modify this for the conditions of a shot,
      value shot_accuracy(o: occupant, w: weapon, order: Order) = accuracy(o, w)     # and this for a fire order
      event check_hit(o: occupant, bonus: int, cover: int) -> bool:
        let total = roll d6 + bonus
        let success = total > cover
        say "{total} against cover {cover}: {'a hit' if success else 'a miss'}"
        return success

  blast:
    cite: Fighting Armored Vehicles
    text: >
      When a high-explosive shell hits a vehicle, everyone turned out of it or riding on it takes
      {blast_damage} damage.
    ruling: >
      This comes before the check for penetration, and does not depend on it.
      A shell aimed at one soldier hurts only that soldier.
    script: |
      before strike(w, target) when w.shell == high_explosive:
        for o in target.occupants:
          if outside_armor(o): wound(o, blast_damage)

  penetrating:
    cite: Fighting Armored Vehicles
    text: >
      Roll a die and add the weapon's penetration. The shot gets through if that beats the armor on the side
      it struck.
    ruling: The source calls for this check but does not give it. This one is modeled on the check for a hit.
    script: |
      value penetration(w: weapon) = w.penetration
      value armor_on(v: vehicle, facing: Facing) = v.front_armor if facing == front else v.side_armor
      event check_penetration(w: weapon, target: vehicle, facing: Facing) -> bool:
        let total = roll d6 + penetration(w)
        let armor = armor_on(target, facing)
        let success = total > armor
        say "{total} against armor {armor}: {'it gets through' if success else 'it bounces off'}"
        return success

  soft_shells:
    text: >
      A high-explosive shell is worse at getting through armor: its penetration is modified by
      {high_explosive_penetration}.
    ruling: The source is silent. Without this, there would be no reason to load anything else.
    script: |
      modify penetration(w) by high_explosive_penetration when w.shell == high_explosive

  suppression:
    cite: "Gunner: Base of Fire MG/AC"
    text: >
      Some fire orders put suppression on their target. It is counted here, and the players apply its
      effects.
    ruling: >
      The source gives no effects. Each shot suppresses whether or not it hits, and the count clears with
      the turn.
    script: |
      value shot_suppression(w: weapon, order: Order) = 0
      after shoot(o, w, order, target, soldier) when shot_suppression(w, order) > 0:
        if target != none: target.suppression += shot_suppression(w, order)
        else: soldier.suppression += shot_suppression(w, order)
      after end_turn() when turn_end_clears_lasting_effects():
        for v in every vehicle:
          v.suppression = 0
        for o in every occupant:
          o.suppression = 0

examples:
  a shot rolls to hit, to penetrate and for damage, in that order:
    vehicles: {tank: {occupants: {ann: {role: gunner}}, weapons: {main: {}}}, foe: {}}
    dice: [3, 3, 2]
    steps: |
      fire_cannon(ann, main, foe)
      expect foe.hull == 2
  a roll that only equals the cover misses:
    vehicles: {tank: {occupants: {ann: {role: gunner}}, weapons: {main: {}}}, foe: {}}
    dice: [2]
    steps: |
      fire_cannon(ann, main, foe)
      expect foe.hull == 3
  a roll that only equals the armor bounces off:
    vehicles: {tank: {occupants: {ann: {role: gunner}}, weapons: {main: {}}}, foe: {}}
    dice: [6, 2]
    steps: |
      fire_cannon(ann, main, foe)
      expect foe.hull == 3
  the chance that one shot sets a tank on fire:
    vehicles:
      tank:
        occupants: {ann: {role: gunner}}
        weapons: {main: {accuracy: 1}}
      foe: {cover: light_cover}
    steps: fire_cannon(ann, main, foe)
    odds: {foe.cooked_off: 4/45}         # 4/6 to hit, 4/6 to penetrate, 1/5 to cook off
  side armor is thinner:
    vehicles: {tank: {occupants: {ann: {role: gunner}}, weapons: {main: {}}}, foe: {}}
    dice: [6, 1, 2]
    steps: |
      fire_cannon(ann, main, foe, facing=side)
      expect foe.hull == 2
  a hit on a soldier deals the weapon's damage:
    vehicles: {tank: {occupants: {ann: {role: gunner}}, weapons: {main: {damage: 2}}}}
    occupants: {foe: {}}
    steps: fire_cannon(ann, main, soldier=foe)
    odds: {foe.alive: 1/3}
  high explosive hurts those outside the armor even when it bounces off:
    vehicles:
      tank: {occupants: {ann: {role: gunner}}, weapons: {main: {shell: high_explosive}}}
      foe: {occupants: {in_hatch: {exposed: true}, rider: {riding: true}, buttoned_up: {}}}
    dice: [6, 5]
    steps: |
      fire_cannon(ann, main, foe)
      expect in_hatch.wounds == 1 and rider.wounds == 1 and buttoned_up.wounds == 0
  a shell aimed at a soldier has no blast:
    vehicles:
      tank: {occupants: {ann: {role: gunner}}, weapons: {main: {shell: high_explosive}}}
      foe: {occupants: {in_hatch: {exposed: true}, rider: {riding: true}}}
    dice: [6]
    steps: |
      fire_cannon(ann, main, soldier=rider)
      expect rider.wounds == 1 and in_hatch.wounds == 0
  a miss or a solid shot has no blast:
    vehicles:
      tank:
        occupants: {ann: {role: gunner}}
        weapons: {howitzer: {shell: high_explosive}, light: {caliber: 37}}
      foe: {occupants: {rider: {riding: true}}}
    dice: [1, 6, 1]
    steps: |
      fire_cannon(ann, howitzer, foe); fire_cannon(ann, light, foe)
      expect rider.wounds == 0
  suppression adds up and clears with the turn:
    vehicles: {tank: {occupants: {ann: {role: gunner}}, weapons: {mg: {type: machinegun}}}, truck: {}}
    occupants: {foe: {}}
    dice: [1, 1, 1]
    steps: |
      base_of_fire(ann, mg, truck); base_of_fire(ann, mg, truck); base_of_fire(ann, mg, soldier=foe)
      expect truck.suppression == 2 and foe.suppression == 1
      end_turn()
      expect truck.suppression == 0 and foe.suppression == 0
