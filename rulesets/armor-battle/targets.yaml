constants:
  battle_moving_accuracy: -1
  battle_melee_reach_cm: walk_cm

kinds:
  game:
    battle_shot_range: Range?          # of the shot that is being taken

assumed:
  battle_moving_accuracy: The source has no penalty for firing on the move.
  battle_melee_reach_cm: The source gives melee no reach. This is one move on foot.
  battle_range_accuracy: The source has no modifier for range.

tables:
  battle_range_accuracy:
    text: What the range adds to the accuracy of a shot.
    takes: {range: Range}
    gives: int
    key: range
    rows:
      within_15_cm: 1
      within_30_cm: 0
      beyond_30_cm: -1

rules:
  battle_targets:
    text: Nobody attacks their own side.
    script: |
      value battle_place_of(target: vehicle?, soldier: occupant?) = target if soldier == none else soldier.home
      # A vehicle is judged apart from a soldier, which rules it out sooner when moves are listed.
      forbid fire_cannon(o, w, target), fire_machinegun(o, w, target), base_of_fire(o, w, target),
          heavy_base_of_fire(o, w, target), overwatch_fire(o, w, target), fire_small_arm(o, w, target)
        when same_battle_side(o.home, target) because "that is a friend of {o}"
      forbid fire_cannon(o, w, target, soldier), fire_machinegun(o, w, target, soldier),
          base_of_fire(o, w, target, soldier), heavy_base_of_fire(o, w, target, soldier),
          overwatch_fire(o, w, target, soldier), fire_small_arm(o, w, target, soldier)
        when soldier != none and same_battle_side(o.home, soldier.home) because "that is a friend of {o}"
      forbid heavy_base_of_fire(o, w, target, soldier, facing, second_target)
        when same_battle_side(o.home, second_target) because "the second target is a friend of {o}"
      forbid heavy_base_of_fire(o, w, target, soldier, facing, second_target, second_soldier)
        when second_soldier != none and same_battle_side(o.home, second_soldier.home)
        because "the second target is a friend of {o}"
      forbid melee(o, soldier) when same_battle_side(o.home, soldier.home) because "{soldier} is a friend of {o}"

  battle_cease_fire:
    text: Nobody attacks again once an attack has left its target's side with no vehicle in the battle.
    script: |
      value battle_lost_by(v: vehicle) = not any(in_the_battle(each) for each in battle_friends(v))
      after shoot(o, w, order, target, soldier) when battle_lost_by(battle_place_of(target, soldier)):
        game.battle_cease_fire = true
      after melee(o, soldier) when battle_lost_by(soldier.home): game.battle_cease_fire = true
      before activate_in_battle() when game.battle_cease_fire: game.battle_cease_fire = false
      forbid fire_cannon(), fire_machinegun(), base_of_fire(), heavy_base_of_fire(), overwatch_fire(),
          fire_small_arm(), melee()
        when game.battle_cease_fire because "the battle is decided"

  battle_sides_struck:
    text: An attack strikes the side of its target that the attacker can see.
    script: |
      value battle_attack_facing(o: occupant, target: vehicle?, soldier: occupant?) = battle_facing(
        o.home, battle_place_of(target, soldier))
      forbid fire_cannon(o, w, target, soldier, facing), fire_machinegun(o, w, target, soldier, facing),
          base_of_fire(o, w, target, soldier, facing), heavy_base_of_fire(o, w, target, soldier, facing),
          overwatch_fire(o, w, target, soldier, facing), fire_small_arm(o, w, target, soldier, facing)
        when facing != battle_attack_facing(o, target, soldier)
        because "{o} sees the {battle_attack_facing(o, target, soldier)} of that target"
      forbid heavy_base_of_fire(o, w, target, soldier, facing, second_target, second_soldier)
        when (second_target != none or second_soldier != none)
        and facing != battle_attack_facing(o, second_target, second_soldier)
        because "{o} does not see the {facing} of the second target"
      forbid melee(o, soldier, facing) when facing != battle_attack_facing(o, none, soldier)
        because "{o} sees the {battle_attack_facing(o, none, soldier)} of {soldier.home}"

  battle_shot_ranges:
    text: The range to its target modifies the accuracy of every shot.
    ruling: Overwhelming fire names the range of an enemy, and counts the range of the one that is then shot at.
    script: |
      value battle_band_of_cm(cm: number) = within_15_cm if cm <= 15 else within_30_cm if cm <= 30 else beyond_30_cm
      value battle_range_band(v: vehicle, enemy: vehicle) = battle_band_of_cm(battle_range(v, enemy))
      value battle_attack_band(o: occupant, target: vehicle?, soldier: occupant?) = battle_range_band(
        o.home, battle_place_of(target, soldier))
      before shoot(o, w, order, target, soldier):
        game.battle_shot_range = battle_attack_band(o, target, soldier)
        if w.overwhelming != none: w.overwhelming_range = game.battle_shot_range
      modify accuracy() by battle_range_accuracy(game.battle_shot_range) when game.battle_shot_range != none
      modify battle_expected_accuracy(o, w, target) by battle_range_accuracy(battle_attack_band(o, target, none))
      after shoot(): game.battle_shot_range = none
      forbid overwhelming_fire(o, w, range)
        when not any(battle_attack_band(o, enemy, none) == range for enemy in battle_enemies(o.home))
        because "no enemy is at that range"

  battle_melee_reach:
    text: Melee reaches {battle_melee_reach_cm} cm.
    ruling: With no board, it comes up only in a game that starts the vehicles that near.
    script: |
      value battle_melee_range(o: occupant, soldier: occupant) -> number = battle_range(o.home, soldier.home)
      forbid melee(o, soldier) when battle_melee_range(o, soldier) > battle_melee_reach_cm
        because "{soldier} is out of reach"

  battle_fire_on_the_move:
    text: The accuracy of a shot from a vehicle that has moved this turn is modified by {battle_moving_accuracy}.
    script: |
      modify accuracy(o) by battle_moving_accuracy when not on_foot(o) and o.vehicle.moved_in_battle_turn

examples:
  a gunner cannot just name the rear armor:
    state: {battle_opening_range: 15}
    vehicles: {red: {like: medium_tank}, blue: {like: medium_tank}}
    steps: |
      expect refused fire_cannon(red.gunner, red.main, blue, facing=rear) by battle_sides_struck
      work_round_the_flank(red.driver, blue)
      expect refused fire_cannon(red.gunner, red.main, blue) by battle_sides_struck
      expect can fire_cannon(red.gunner, red.main, blue, facing=side)
  nor can a second burst borrow the first one's flank:
    vehicles: {red: {like: medium_tank, battle_flanking: blue, battle_flank: side}, blue: {}, navy: {}}
    players: {blues: {controls: [blue, navy]}}
    steps: |
      expect refused heavy_base_of_fire(red.gunner, red.mg, blue, none, side, navy) by battle_sides_struck
      expect can heavy_base_of_fire(red.gunner, red.mg, blue, none, side)
  nobody fires on a friend:
    vehicles: {red: {like: medium_tank}, pink: {occupants: {ann: {exposed: true}, bob: {exposed: true}}}, blue: {}}
    players: {reds: {controls: [red, pink]}}
    steps: |
      expect refused fire_cannon(red.gunner, red.main, pink) by battle_targets
      expect refused fire_machinegun(red.gunner, red.mg, soldier=ann) by battle_targets
      expect refused heavy_base_of_fire(red.gunner, red.mg, blue, second_target=pink) by battle_targets
      expect refused heavy_base_of_fire(red.gunner, red.mg, blue, second_soldier=ann) by battle_targets
      expect refused melee(ann, bob) by battle_targets
  the winner does not go on shooting at the beaten crew:
    vehicles: {red: {like: medium_tank}, blue: {like: medium_tank, occupants: {driver: {exposed: true}}}}
    dice: [6, 6, 5, 4]
    steps: |
      fire_cannon(red.gunner, red.main, blue)
      expect refused fire_machinegun(red.gunner, red.mg, soldier=blue.driver) by battle_cease_fire
  a gunner cannot call a truce by climbing out, firing, and climbing back:
    vehicles:
      red: {like: light_tank, weapons: {smg: {carrier: gunner}}}
      blue: {like: medium_tank}
    players: {blues: {controls: [blue], plays: [fire_cannon]}}
    dice: [1, 1]
    steps: |
      get_out(red.gunner); fire_small_arm(red.gunner, smg, blue); get_in(red.gunner, red)
      activate_in_battle(blue)
      expect blue.main.fired
  a long shot is harder than a short one:
    vehicles:
      red: {like: medium_tank}
      blue: {occupants: {far: {exposed: true}}}
      navy: {battle_advance: 15, occupants: {middling: {exposed: true}}}
      teal: {battle_advance: 30, occupants: {near: {exposed: true}}}
    players: {blues: {controls: [blue, navy, teal], plays: stock}}
    steps: |
      for o in [far, middling, near]: fire_machinegun(red.gunner, red.mg, soldier=o)
    odds: {far.wounds == 1: 1/6, middling.wounds == 1: 1/3, near.wounds == 1: 1/2}
  firing on the move gives back what closing gained:
    vehicles: {red: {like: medium_tank}, blue: {occupants: {ann: {exposed: true}}}}
    steps: |
      close_the_range(red.driver, blue, 2)
      fire_machinegun(red.gunner, red.mg, soldier=ann)
    odds: {ann.wounds == 1: 1/6}
  a base of fire takes one off the penalty for range or for moving:
    vehicles:
      red: {like: medium_tank}
      blue: {occupants: {far: {exposed: true}}}
      navy: {battle_advance: 15, occupants: {middling: {exposed: true}, moved_on: {exposed: true}}}
    players: {blues: {controls: [blue, navy], plays: stock}}
    steps: |
      for o in [far, middling]: base_of_fire(red.gunner, red.mg, soldier=o)
      drive_slow(red.driver, navy)
      base_of_fire(red.gunner, red.mg, soldier=moved_on)
    odds: {far.wounds == 1: 1/3, middling.wounds == 1: 1/3, moved_on.wounds == 1: 1/3}
  overwhelming fire gets the bonus of the true range:
    vehicles:
      red: {like: light_tank, occupants: {commander: {exposed: true}}}
      blue: {occupants: {ann: {exposed: true}}}
      navy: {battle_advance: 30}
    players: {blues: {controls: [blue, navy], plays: stock}}
    steps: |
      expect refused overwhelming_fire(red.commander, red.smg, within_30_cm) by battle_shot_ranges
      overwhelming_fire(red.commander, red.smg, within_15_cm)
      fire_small_arm(red.commander, red.smg, soldier=ann)
      expect ann.wounds == 0
  melee does not reach across the field, or round a hatch:
    vehicles: {red: {occupants: {ann: {exposed: true}}}, blue: {occupants: {bob: {exposed: true}}}}
    steps: |
      red.battle_advance = 30
      expect refused melee(ann, bob) by battle_melee_reach
      red.battle_advance = 40
      expect refused melee(ann, bob, rear) by battle_sides_struck
      expect can melee(ann, bob)
  a blow that fells the last gunner ends the fighting too:
    state: {battle_opening_range: 5}
    vehicles:
      red: {like: light_tank, occupants: {commander: {exposed: true}}}
      blue: {like: light_tank, occupants: {gunner: {exposed: true, wounds: 1}}}
    dice: [6]
    steps: |
      melee(red.commander, blue.gunner)
      expect refused fire_cannon(red.gunner, red.main, blue) by battle_cease_fire
  a cease-fire is over once the beaten side is back in the battle:
    vehicles: {red: {like: light_tank}, blue: {like: light_tank}}
    dice: [1]
    steps: |
      get_out(blue.gunner); fire_machinegun(red.gunner, red.mg, blue)
      expect refused fire_machinegun(red.gunner, red.mg, blue) by battle_cease_fire
      get_in(blue.gunner, blue); activate_in_battle(red)
      expect can fire_machinegun(red.gunner, red.mg, blue)
