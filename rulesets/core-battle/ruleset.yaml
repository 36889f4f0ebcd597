# What the battle add-ons share. Every name has `battle` in it, so that a house rule's own names stay free.
ruleset: core-battle
title: The sides, turns, range and facing that every battle shares
extends: [core]
include: [telling.yaml, labels.yaml]

constants:
  battle_spare_actions: 1

kinds:
  game:
    battle_turns_left: int = 6
    battle_cease_fire: bool = false    # a shot has decided the battle
    battle_opening_range: int = 0      # between the two sides' edges of the field
  vehicle:
    battle_advance: int = 0            # how far it has come from its own edge
    battle_flanking: vehicle?          # the enemy that it has got round
    battle_flank: Facing = front       # what it sees of that enemy
    battle_side_shown: Facing = front  # what enemies that have not got round it see

assumed:
  battle_spare_actions: No source limits actions that cost nothing.
  battle_turns_left: No source says how long a battle lasts.
  battle_opening_range: No source says how far apart the sides start.

rules:
  battle_sides:
    text: There are two sides. A side is whatever one player controls.
    script: |
      value same_battle_side(v: vehicle, other: vehicle?) = other != none and (other == v or allied(other, v))
      value battle_friends(v: vehicle) = [each for each in every vehicle if same_battle_side(v, each)]
      value battle_enemies(v: vehicle) = [each for each in every vehicle if not same_battle_side(v, each)]
      value on_one_battle_side(team: list of vehicle) = all(same_battle_side(v, team[1]) for v in team)
      value two_battle_sides() = count(every vehicle) == 0 or on_one_battle_side(battle_enemies(first(every vehicle)))
      always(v: vehicle): allied(v, v) or two_battle_sides()
        because "{v} has no player, and a battle has two sides, so put it under the `controls` of one of them"
      always: two_battle_sides()
        because "a battle has two sides, so each vehicle has to be under the `controls` of one of two players"

  battle_people_on_foot:
    text: People on foot keep beside their own vehicle, and share its range and its side.
    script: |
      always(o: occupant): o.home != none because "{o} needs a `home`: the vehicle that they fight beside"

  battle_casualties:
    text: Each game says when a vehicle is out of the battle.
    script: |
      value in_the_battle(v: vehicle) = not knocked_out(v)

  battle_victory:
    text: A side wins once it alone has a vehicle in the battle. Any other ending is a draw.
    script: |
      value battle_foes_left(v: vehicle) = [enemy for enemy in battle_enemies(v) if in_the_battle(enemy)]
      value battle_won_by(v: vehicle) = count(battle_foes_left(v)) == 0
        and any(in_the_battle(each) for each in battle_friends(v))
      value battle_is_decided() = not any(
        in_the_battle(v) and count(battle_foes_left(v)) > 0 for v in every vehicle)

  battle_length:
    text: Turns are played until the battle is decided, or none is left.
    script: |
      event fight_battle():
        while game.battle_turns_left > 0 and not battle_is_decided():
          game.battle_turns_left -= 1
          play_battle_turn()

  battle_turn:
    text: Each game says what a turn holds.
    script: |
      event play_battle_turn(): end_turn()

  battle_no_stalling:
    text: >
      Each time someone acts, they may take every action that they can pay for. Of those that pay nothing, they may
      take as many as the game gives them actions, and {battle_spare_actions} more, so none is repeated for ever.
    script: |
      event vehicle_acts_in_battle(v: vehicle, usual_actions: int):
        if take_turn(v, usual_actions + battle_spare_actions): say "{v} may take no more free actions now"
      event person_acts_in_battle(o: occupant, usual_actions: int):
        if take_turn(o, usual_actions + battle_spare_actions): say "{o} may take no more free actions now"

  battle_initiative:
    text: >
      Each side rolls a die, and adds the best bonus among its vehicles that are in the battle. The higher
      total has the initiative, and a tie is rolled again.
    script: |
      value battle_initiative_bonus(v: vehicle) = 0
      event battle_initiative_roll(team: list of vehicle) -> int:
        let bonuses = [battle_initiative_bonus(v) for v in team if in_the_battle(v)]
        return roll d6 + (max(bonuses) if count(bonuses) > 0 else 0)
      # Gives all the vehicles, with the winning side's first.
      event roll_battle_initiative() -> list of vehicle:
        let ours = battle_friends(first(every vehicle))
        let theirs = battle_enemies(first(every vehicle))
        let lead = 0
        while lead == 0:
          lead = battle_initiative_roll(ours) - battle_initiative_roll(theirs)
          if lead == 0: say "a tie, so both sides roll again"
        let order = ours + theirs if lead > 0 else theirs + ours
        say "the side of {first(order)} has the initiative"
        return order

  battle_range:
    text: >
      The sides start at opposite edges of the field. The range between two enemies is the opening range, less
      what each has advanced.
    script: |
      value battle_range(v: vehicle, enemy: vehicle) = abs(
        game.battle_opening_range - v.battle_advance - enemy.battle_advance)
      value battle_range_to_nearest(v: vehicle) -> int:
        let ranges = [battle_range(v, enemy) for enemy in battle_foes_left(v)]
        return min(ranges) if count(ranges) > 0 else 0

  battle_facing:
    text: >
      A vehicle sees the front of an enemy until it gets round it: first to the side, and then to the rear. It
      loses that place when it drives elsewhere. A vehicle that turns to face one enemy shows its side or its rear
      to those that it was facing.
    ruling: All who see a vehicle's side see the same one.
    script: |
      value battle_facing(v: vehicle, enemy: vehicle) = (
        v.battle_flank if v.battle_flanking == enemy else enemy.battle_side_shown)
      event gain_battle_flank(v: vehicle, enemy: vehicle):
        v.battle_flank = side if battle_facing(v, enemy) == front else rear
        v.battle_flanking = enemy
      event lose_battle_flank(v: vehicle):
        v.battle_flanking = none
        v.battle_flank = front
      value battle_facing_after_turn(seen: Facing, turned_to: Facing) = (
        front if seen == turned_to else turned_to if seen == front else side)
      event face_battle_enemy(v: vehicle, enemy: vehicle):
        let turned_to = battle_facing(enemy, v)
        if turned_to == front: return
        # With all its foes in one direction, that direction is simply the new front.
        let surrounded = any(battle_facing(foe, v) != turned_to for foe in battle_foes_left(v))
        v.battle_side_shown = battle_facing_after_turn(v.battle_side_shown, turned_to) if surrounded else front
        for other in every vehicle:
          if other.battle_flanking == v:
            other.battle_flank = battle_facing_after_turn(other.battle_flank, turned_to)
            if other.battle_flank == v.battle_side_shown: lose_battle_flank(other)

examples:
  whatever one player controls is a side:
    vehicles: {red: {}, pink: {}, blue: {}}
    players: {reds: {controls: [red, pink]}, blues: {controls: [blue]}}
    steps: |
      expect battle_friends(red) == [red, pink] and battle_enemies(red) == [blue]
      expect battle_foes_left(blue) == [red, pink]
  a third side is refused:
    vehicles: {red: {}, green: {}, blue: {}}
    breaks: battle_sides
  someone on foot needs a vehicle to keep beside:
    occupants: {ann: {}}
    breaks: battle_people_on_foot
  a battle that nobody wins lasts all its turns:
    vehicles: {red: {}, blue: {}}
    steps: |
      fight_battle()
      expect game.battle_turns_left == 0 and not battle_won_by(red) and not battle_won_by(blue)
  a side with no enemy has won before a turn is played:
    vehicles: {red: {}}
    steps: |
      fight_battle()
      expect game.battle_turns_left == 6 and battle_won_by(red) and battle_range_to_nearest(red) == 0
  with no action to take, acting decides nothing:
    vehicles: {red: {occupants: {ann: {}}}, blue: {}}
    steps: |
      vehicle_acts_in_battle(red, 0); person_acts_in_battle(ann, 3)
      expect not battle_is_decided()
  a tie for the initiative is rolled again:
    vehicles: {red: {}, blue: {}}
    dice: [3, 3, 2, 5]
    steps: |
      let order = roll_battle_initiative()
      expect order == [blue, red]
    odds: {first(order) == red: 1/2}
  both sides' advances shorten the range:
    state: {battle_opening_range: 10}
    vehicles: {red: {battle_advance: 3}, blue: {battle_advance: 2}, navy: {}}
    players: {blues: {controls: [blue, navy]}}
    steps: expect battle_range(red, blue) == 5 and battle_range(navy, red) == 7 and battle_range_to_nearest(red) == 5
  a flank is won a step at a time, and lost when the enemy turns:
    vehicles: {red: {}, blue: {}}
    steps: |
      gain_battle_flank(red, blue)
      expect battle_facing(red, blue) == side and battle_facing(blue, red) == front
      face_battle_enemy(red, blue); gain_battle_flank(red, blue)
      expect battle_facing(red, blue) == rear
      face_battle_enemy(blue, red)
      expect battle_facing(red, blue) == front
  a vehicle cannot face two ways:
    vehicles:
      red: {}
      ahead: {}
      beside: {battle_flanking: red, battle_flank: side}
      behind: {battle_flanking: red, battle_flank: rear}
    players: {blues: {controls: [ahead, beside, behind]}}
    steps: |
      face_battle_enemy(red, behind)
      expect [battle_facing(v, red) for v in [ahead, beside, behind]] == [rear, side, front]
      face_battle_enemy(red, ahead)
      expect [battle_facing(v, red) for v in [ahead, beside, behind]] == [front, side, rear]
      face_battle_enemy(red, beside)
      expect [battle_facing(v, red) for v in [ahead, beside, behind]] == [side, front, side]
  one turn faces all who are on that side, and shows a flank to one who is busy elsewhere:
    vehicles:
      red: {}
      pink: {}
      blue: {battle_flanking: red, battle_flank: side}
      navy: {battle_flanking: red, battle_flank: side}
      teal: {battle_flanking: pink, battle_flank: rear}
    players: {reds: {controls: [red, pink]}, blues: {controls: [blue, navy, teal]}}
    steps: |
      face_battle_enemy(red, blue)
      expect battle_facing(navy, red) == front and battle_facing(teal, red) == side
      expect battle_facing(teal, pink) == rear
