constants:
  fire_from_vehicle_accuracy: -1
  walk_cm: 5
  throw_in_the_open_cm: 20
  melee_accuracy: 1
  melee_damage: 1
  overwhelming_rapid_fire: 2
  overwhelming_suppression: 1

enums:
  Range: [within_15_cm, within_30_cm, beyond_30_cm]

kinds:
  weapon:
    overwhelming: Order?         # the order that overwhelming fire is stacked onto
    overwhelming_range: Range = beyond_30_cm

tables:
  overwhelming_accuracy:
    cite: "Infantry Actions: Overwhelming Fire"
    text: The accuracy that overwhelming fire adds.
    takes: {range: Range}
    gives: int
    key: range
    rows:
      within_15_cm: 2
      within_30_cm: 1
      beyond_30_cm: 0

rules:
  acting_as_infantry:
    cite: "All: Turn In / Turn Out"
    text: >
      Someone turned out acts as infantry from the hatch, whatever their role.
      They may give the gunner's fire orders with the small arm they carry.
    ruling: So may riders and people on foot, who can also stay low.
    script: |
      value outside_armor(o: occupant) = o.exposed or not inside(o)
      value in_hand(o: occupant, w: weapon) = w.type == small_arm and w.carrier == o and outside_armor(o)
      allow precision_fire(o), overwatch(o) when outside_armor(o) despite gun_crew_only
      allow base_of_fire(o, w), heavy_base_of_fire(o, w), overwatch_fire(o, w) when in_hand(o, w)
        despite gun_crew_only, own_weapons_only
      allow stay_low(o) when not inside(o) despite turned_out_only

  small_arms_fire:
    cite: "All: Fire From Vehicle"
    text: Take one shot with the small arm you carry. From inside a vehicle, you must be turned out.
    script: |
      action fire_small_arm(
          o: occupant, w: weapon, target: vehicle? = none, soldier: occupant? = none, facing: Facing = front)
        costs 1 from o.actions, 1 from w.ammo:
        shoot(o, w, single_shot, target, soldier, facing)
      forbid fire_small_arm(o) when not outside_armor(o) because "{o} is not turned out"
      forbid fire_small_arm(o, w) when w.type != small_arm or w.carrier != o
        because "{w} is not a small arm that {o} carries"

  fire_from_vehicle:
    cite: "All: Fire From Vehicle"
    text: The accuracy of a small arm fired from a vehicle is modified by {fire_from_vehicle_accuracy}.
    ruling: That holds for riders too, and under every fire order.
    script: |
      modify accuracy(o, w) by fire_from_vehicle_accuracy when w.type == small_arm and not on_foot(o)

  overwhelming_fire:
    cite: "Infantry Actions: Overwhelming Fire"
    text: >
      With a small arm of rapid fire {overwhelming_rapid_fire}, spend double ammunition on the fire order that
      you give next. It adds {overwhelming_suppression} to suppression, and adds accuracy at close range.
    ruling: >
      The order and range are named first, and the extra ammunition is paid then. It is lost if the weapon
      fires under another order or the turn ends. The gunner's list leaves it out, so mounted weapons cannot
      use it.
    script: |
      action overwhelming_fire(o: occupant, w: weapon, range: Range, order: Order = single_shot)
        costs 0 from o.actions, order_ammo(order) from w.ammo:
        w.overwhelming = order
        w.overwhelming_range = range
      forbid overwhelming_fire(o, w) when not in_hand(o, w) because "{w} is not a small arm that {o} can fire"
      forbid overwhelming_fire(o, w) when w.rapid_fire < overwhelming_rapid_fire
        because "{w} does not have rapid fire {overwhelming_rapid_fire}"
      forbid overwhelming_fire(o, w, range, order) when w.ammo < 2 * order_ammo(order)
        because "{w} does not have double the ammunition for that order"
      forbid overwhelming_fire(o, w) when w.overwhelming != none
        because "{o} has already ordered overwhelming fire"
      value order_ammo(order: Order) -> int:
        if order == long_burst: return base_of_fire_ammo
        if order == heavy_burst: return heavy_base_of_fire_ammo
        return 1
      modify shot_accuracy(o, w, order) by overwhelming_accuracy(w.overwhelming_range)
        when w.overwhelming == order
      modify shot_suppression(w, order) by overwhelming_suppression when w.overwhelming == order
      event end_overwhelming_fire(w: weapon):
        w.overwhelming = none
        w.overwhelming_range = beyond_30_cm
      after fire_small_arm(o, w), base_of_fire(o, w), heavy_base_of_fire(o, w), overwatch_fire(o, w)
        when w.overwhelming != none:
        end_overwhelming_fire(w)
      after end_turn():
        for w in every weapon:
          if w.overwhelming != none and (turn_end_clears_lasting_effects() or not w.carrier.on_overwatch):
            end_overwhelming_fire(w)

  melee:
    cite: "Infantry Actions: Melee"
    text: >
      Strike a soldier within arm's reach, with an accuracy of {melee_accuracy}, for {melee_damage} damage.
      Both must be outside the armor.
    ruling: Cover counts as it does against a shot. Outside a battle, the players judge who is within reach.
    script: |
      action melee(o: occupant, soldier: occupant, facing: Facing = front) costs 1 from o.actions:
        if check_hit(o, melee_accuracy, soldier_cover(soldier, facing=facing)):
          wound(soldier, melee_damage)
      forbid melee(o) when not outside_armor(o) because "{o} is not turned out"
      forbid melee(o, soldier) when soldier == o or not soldier.alive or not outside_armor(soldier)
        because "{soldier} is not another living soldier outside the armor"

  walking:
    cite: "Infantry Actions: Move"
    text: Someone on foot moves as far as {walk_cm} cm.
    script: |
      action walk(o: occupant) costs 1 from o.actions:
        say "{o} moves up to {walk_cm} cm"
      forbid walk(o) when not on_foot(o) because "{o} is not on foot"

  throwing_in_the_open:
    cite: "Infantry Actions: Throw"
    text: Someone on foot throws as far as {throw_in_the_open_cm} cm.
    ruling: From a hatch or a rider's place, the vehicle's range holds.
    script: |
      instead of throwing_range(o) when on_foot(o):
        return throw_in_the_open_cm

examples:
  a commander turns out to fire a submachine gun at minus one:
    vehicles: {tank: {occupants: {ann: {role: commander}}, weapons: {smg: {type: small_arm, carrier: ann}}}}
    occupants: {foe: {}}
    steps: |
      expect refused fire_small_arm(ann, smg, soldier=foe) by small_arms_fire
      turn_out(ann)
      fire_small_arm(ann, smg, soldier=foe)
      expect ann.actions == 1 and smg.ammo == 19
    odds: {"foe.wounds == 1": 1/2}
  the penalty is for small arms on a vehicle only:
    vehicles:
      tank:
        occupants: {ann: {riding: true}, bob: {role: gunner}}
        weapons: {main: {}, smg: {type: small_arm, carrier: ann}}
    steps: |
      expect accuracy(ann, smg) == -1 and accuracy(bob, main) == 0
      dismount(ann)
      expect accuracy(ann, smg) == 0
  a soldier fires only the small arm they carry:
    vehicles:
      tank:
        occupants: {ann: {exposed: true}, bob: {exposed: true}}
        weapons: {mg: {type: machinegun, carrier: ann}, smg: {type: small_arm, carrier: bob}}
      foe: {}
    steps: |
      expect refused fire_small_arm(ann, smg, foe) by small_arms_fire
      expect refused fire_small_arm(ann, mg, foe) by small_arms_fire
      expect refused base_of_fire(ann, smg, foe) by gun_crew
      expect refused base_of_fire(ann, mg, foe) by gun_crew
  infantry fire orders work from an open hatch:
    vehicles:
      tank:
        occupants: {ann: {role: commander}}
        weapons: {smg: {type: small_arm, carrier: ann, rapid_fire: 1}}
    occupants: {foe: {}}
    dice: [3]
    steps: |
      expect refused precision_fire(ann) by gun_crew
      expect refused base_of_fire(ann, smg, soldier=foe) by gun_crew
      turn_out(ann)
      expect can precision_fire(ann) and can heavy_base_of_fire(ann, smg, soldier=foe)
      base_of_fire(ann, smg, soldier=foe)
      expect foe.wounds == 1
      overwatch(ann); walk(foe)
      expect can overwatch_fire(ann, smg, soldier=foe)
  overwhelming fire doubles the ammunition of one order:
    vehicles:
      tank:
        occupants: {ann: {exposed: true}}
        weapons: {smg: {type: small_arm, carrier: ann, rapid_fire: 2}}
    occupants: {foe: {}}
    dice: [1, 1, 1, 1]
    steps: |
      overwhelming_fire(ann, smg, beyond_30_cm)
      expect refused overwhelming_fire(ann, smg, beyond_30_cm) by overwhelming_fire
      fire_small_arm(ann, smg, soldier=foe)
      expect smg.ammo == 18 and foe.suppression == 1 and ann.actions == 2
      overwhelming_fire(ann, smg, beyond_30_cm, long_burst); base_of_fire(ann, smg, soldier=foe)
      expect smg.ammo == 14 and foe.suppression == 3
      overwhelming_fire(ann, smg, beyond_30_cm, heavy_burst); heavy_base_of_fire(ann, smg, soldier=foe)
      expect smg.ammo == 8 and foe.suppression == 7
  overwhelming fire is more accurate up close, and lapses with the turn:
    occupants: {ann: {}}
    entities: {smg: {kind: weapon, type: small_arm, carrier: ann, rapid_fire: 2}}
    steps: |
      overwhelming_fire(ann, smg, within_15_cm)
      expect shot_accuracy(ann, smg, single_shot) == 2 and shot_accuracy(ann, smg, long_burst) == 0
      end_turn()
      expect shot_accuracy(ann, smg, single_shot) == 0
      overwhelming_fire(ann, smg, within_30_cm)
      expect shot_accuracy(ann, smg, single_shot) == 1
  overwhelming fire needs ammunition for the order as well:
    occupants: {ann: {}}
    entities: {smg: {kind: weapon, type: small_arm, carrier: ann, rapid_fire: 2, ammo: 4}}
    steps: |
      expect can overwhelming_fire(ann, smg, within_15_cm, long_burst)
      expect refused overwhelming_fire(ann, smg, within_15_cm, heavy_burst) by overwhelming_fire
  overwhelming fire needs a small arm of rapid fire 2:
    vehicles:
      tank:
        occupants: {ann: {role: gunner, exposed: true}}
        weapons: {smg: {type: small_arm, carrier: ann, rapid_fire: 1}, mg: {type: machinegun, rapid_fire: 2}}
    steps: |
      expect refused overwhelming_fire(ann, smg, within_15_cm) by overwhelming_fire
      expect refused overwhelming_fire(ann, mg, within_15_cm) by overwhelming_fire
  melee from a hatch is at plus one, for one damage:
    vehicles: {tank: {occupants: {ann: {exposed: true}, bob: {}}}}
    occupants: {foe: {}, fallen: {alive: false}}
    steps: |
      expect refused melee(bob, foe) by melee
      expect refused melee(foe, bob) by melee
      expect refused melee(ann, ann) by melee
      expect refused melee(ann, fallen) by melee
      melee(ann, foe)
      expect ann.actions == 2
    odds: {"foe.wounds == 1": 5/6}
  someone on foot walks, and throws 20 cm:
    vehicles: {tank: {occupants: {ann: {riding: true}}}}
    steps: |
      expect refused walk(ann) by walking
      expect can throw(ann, 15) and not can throw(ann, 16)
      dismount(ann); walk(ann)
      expect ann.actions == 1 and can throw(ann, 20) and not can throw(ann, 21)
