constants:
  base_of_fire_ammo: 2
  base_of_fire_accuracy: 1
  base_of_fire_suppression: 1
  heavy_base_of_fire_ammo: 3
  heavy_base_of_fire_accuracy: 1
  heavy_base_of_fire_suppression: 1
  precision_accuracy: 1

kinds:
  occupant:
    precise: bool = false        # precision fire is stacked onto their next fire order

rules:
  base_of_fire:
    cite: "Gunner: Base of Fire MG/AC"
    text: >
      Take one long burst with a machinegun or an autocannon. It adds {base_of_fire_suppression} to
      suppression, and {base_of_fire_accuracy} to an accuracy that is below zero.
    ruling: Whether accuracy is below zero is judged with every condition of the shot, but before the bonus of any order.
    script: |
      action base_of_fire(
          o: occupant, w: weapon, target: vehicle? = none, soldier: occupant? = none, facing: Facing = front)
        costs 1 from o.actions, base_of_fire_ammo from w.ammo:
        shoot(o, w, long_burst, target, soldier, facing)
      forbid base_of_fire(o, w) when w.type == cannon because "a cannon cannot lay a base of fire"
      modify shot_accuracy(o, w, order) by base_of_fire_accuracy when order == long_burst and accuracy(o, w) < 0
      modify shot_suppression(w, order) by base_of_fire_suppression when order == long_burst

  heavy_base_of_fire:
    cite: "Gunner: Heavy Base of Fire MG/AC"
    text: >
      Take two shots with a rapid-fire machinegun or autocannon, at one target or two. Each adds
      {heavy_base_of_fire_accuracy} to accuracy and {heavy_base_of_fire_suppression} to suppression.
    ruling: >
      The ammunition pays for both shots. The second goes at the first's target unless another is named
      with the order, and both come from the same side.
    script: |
      action heavy_base_of_fire(
          o: occupant, w: weapon, target: vehicle? = none, soldier: occupant? = none, facing: Facing = front,
          second_target: vehicle? = none, second_soldier: occupant? = none)
        costs 1 from o.actions, heavy_base_of_fire_ammo from w.ammo:
        shoot(o, w, heavy_burst, target, soldier, facing)
        if second_target == none and second_soldier == none:
          shoot(o, w, heavy_burst, target, soldier, facing)
        else:
          shoot(o, w, heavy_burst, second_target, second_soldier, facing)
      forbid heavy_base_of_fire(o, w) when w.type == cannon because "a cannon cannot lay a base of fire"
      forbid heavy_base_of_fire(o, w) as rapid_fire_only when w.rapid_fire == 0
        because "{w} is not a rapid-fire weapon"
      forbid heavy_base_of_fire(o, w, target, soldier, facing, second_target, second_soldier)
        when (second_target != none or second_soldier != none)
        and not is_target(o, second_target, second_soldier)
        because "{o} cannot aim the second shot there"
      modify shot_accuracy(o, w, order) by heavy_base_of_fire_accuracy when order == heavy_burst
      modify shot_suppression(w, order) by heavy_base_of_fire_suppression when order == heavy_burst

  precision_fire:
    cite: "Gunner: Precision Fire"
    text: >
      Spend an extra action on the fire order that you give next, to add {precision_accuracy} to its accuracy.
    ruling: >
      It stacks once onto an order, helps every shot of it, and is lost if the turn ends first. Another action
      may come between the two, since that costs the same as taking it beforehand.
    script: |
      action precision_fire(o: occupant) costs 1 from o.actions:
        o.precise = true
      forbid precision_fire(o) when o.precise because "{o} has already ordered precision fire"
      forbid precision_fire(o) when o.actions == 1 because "{o} would have no action left to fire with"
      modify shot_accuracy(o) by precision_accuracy when o.precise
      after fire_cannon(o), fire_machinegun(o), base_of_fire(o), heavy_base_of_fire(o), overwatch_fire(o),
          fire_small_arm(o)
        when o.precise:
        o.precise = false
      after end_turn():
        for o in every occupant:
          if turn_end_clears_lasting_effects() or not o.on_overwatch: o.precise = false

examples:
  a base of fire takes one action and two rounds, and suppresses:
    vehicles: {tank: {occupants: {ann: {role: gunner}}, weapons: {mg: {type: machinegun, ammo: 3}}}}
    occupants: {foe: {}}
    dice: [1]
    steps: |
      base_of_fire(ann, mg, soldier=foe)
      expect ann.actions == 2 and mg.ammo == 1 and foe.suppression == 1
      expect refused base_of_fire(ann, mg, soldier=foe)
  a base of fire eases a penalty but gives no bonus:
    vehicles:
      tank:
        occupants: {ann: {role: gunner}}
        weapons: {wild: {type: machinegun, accuracy: -1}, mg: {type: machinegun}}
    steps: |
      expect shot_accuracy(ann, wild, long_burst) == 0 and shot_accuracy(ann, wild, single_shot) == -1
      expect shot_accuracy(ann, mg, long_burst) == 0
      precision_fire(ann)
      expect shot_accuracy(ann, wild, long_burst) == 1
  a heavy base of fire shoots twice at plus one, for three rounds in all:
    vehicles: {tank: {occupants: {ann: {role: gunner}}, weapons: {mg: {type: machinegun, rapid_fire: 1}}}}
    occupants: {foe: {}}
    steps: |
      heavy_base_of_fire(ann, mg, soldier=foe)
      expect ann.actions == 2 and mg.ammo == 17 and foe.suppression == 2
    odds: {"foe.wounds == 2": 25/36, "foe.wounds == 0": 1/36}
  a heavy base of fire may split its shots:
    vehicles:
      tank: {occupants: {ann: {role: gunner}}, weapons: {mg: {type: machinegun, rapid_fire: 1}}}
      truck: {}
    occupants: {bob: {}, cyd: {}}
    dice: [6, 6, 1, 1]
    steps: |
      expect refused heavy_base_of_fire(ann, mg, soldier=bob, second_target=tank) by heavy_base_of_fire
      expect refused heavy_base_of_fire(ann, mg, soldier=bob, second_soldier=ann) by heavy_base_of_fire
      heavy_base_of_fire(ann, mg, soldier=bob, second_soldier=cyd)
      expect bob.wounds == 1 and cyd.wounds == 1
      heavy_base_of_fire(ann, mg, soldier=bob, second_target=truck)
      expect bob.suppression == 2 and truck.suppression == 1
  a cannon lays no base of fire, and a heavy one needs rapid fire:
    vehicles:
      tank: {occupants: {ann: {role: gunner}}, weapons: {main: {rapid_fire: 1}, mg: {type: machinegun}}}
      foe: {}
    steps: |
      expect refused base_of_fire(ann, main, foe) by base_of_fire
      expect refused heavy_base_of_fire(ann, main, foe) by heavy_base_of_fire
      expect refused heavy_base_of_fire(ann, mg, foe) by heavy_base_of_fire
  precision fire adds an action and one accuracy to one order:
    vehicles: {tank: {occupants: {ann: {role: gunner}}, weapons: {mg: {type: machinegun}}}}
    occupants: {foe: {}}
    dice: [2, 2]
    steps: |
      precision_fire(ann)
      expect refused precision_fire(ann) by precision_fire
      fire_machinegun(ann, mg, soldier=foe)
      expect foe.wounds == 1 and ann.actions == 1
      fire_machinegun(ann, mg, soldier=foe)
      expect foe.wounds == 1
  precision fire helps both shots of a heavy base of fire:
    vehicles: {tank: {occupants: {ann: {role: gunner}}, weapons: {mg: {type: machinegun, rapid_fire: 1}}}}
    occupants: {foe: {}}
    steps: |
      precision_fire(ann)
      heavy_base_of_fire(ann, mg, soldier=foe)
      expect not foe.alive and not ann.precise
  precision fire must leave an action for the order:
    vehicles: {tank: {occupants: {ann: {role: gunner, actions: 1}, bob: {role: gunner, actions: 2}}}}
    steps: |
      expect refused precision_fire(ann) by precision_fire
      expect can precision_fire(bob)
  precision fire waits through another action:
    vehicles: {tank: {occupants: {ann: {role: gunner}}, weapons: {mg: {type: machinegun}}}}
    steps: |
      precision_fire(ann); turn_out(ann)
      expect shot_accuracy(ann, mg, single_shot) == 1 and ann.actions == 1
  unused precision fire is lost with the turn:
    vehicles: {tank: {occupants: {ann: {role: gunner}}}}
    steps: |
      precision_fire(ann); end_turn()
      expect not ann.precise
