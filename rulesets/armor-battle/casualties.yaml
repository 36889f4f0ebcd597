change:
  rules:
    battle_casualties:
      text: >
        A vehicle is out of the battle once it is knocked out, its main weapon is damaged or destroyed, nobody
        inside can fire that weapon, or it stands empty with nobody to load it. A vehicle with no weapon is in it
        until it is knocked out.
      ruling: >
        A gun does not count as empty in the turn that it fires, so a shot that beats the enemy always wins. Nor does
        running out of shells count, or a crew would lose by firing its last one.
      script: |
        value in_the_battle(v: vehicle) -> bool:
          let w = main_weapon(v)
          if knocked_out(v): return false
          if w == none: return true
          return not gun_damaged(w) and not w.destroyed and manned(w)
            and (loadable(w) or w.shell != none or w.fired or w.ammo == 0)

rules:
  battle_bailing_out:
    cite: Fighting Armored Vehicles
    text: Once the people of a knocked-out vehicle have had their turn, all who are still aboard get out or jump down.
    ruling: >
      They pay the usual action, so whoever has none left goes in the next turn. A battle that is decided stops at
      once, with the beaten crew where it is.
    script: |
      after finish_battle_activation(v) when knocked_out(v) and not battle_is_decided():
        for o in v.occupants:
          if can get_out(o): get_out(o)
          elif can dismount(o): dismount(o)

  battle_shared_seats:
    text: When a crew kill strikes a role that several people have, their player picks who dies.
    script: |
      value battle_seat_holders(v: vehicle, role: Role) = [
        o for o in v.occupants if o.role == role and o.alive and inside(o)]
      instead of strike_seat(v, role) when count(battle_seat_holders(v, role)) > 1:
        kill(choose(v, battle_seat_holders(v, role), "Who is killed?"))

examples:
  a vehicle is beaten when its gun cannot be fired again, but not for firing its last shell:
    vehicles:
      red: {like: medium_tank, weapons: {main: {ammo: 1}}}
      blue: {like: medium_tank, cover: gunport_cover}
      truck: {}
    players: {blues: {controls: [blue, truck], plays: stock}}
    steps: |
      kill(red.loader); fire_cannon(red.gunner, red.main, blue)
      end_turn()
      expect in_the_battle(red) and in_the_battle(truck)
      kill(red.gunner)
      expect not in_the_battle(red)
  a destroyed main weapon beats a vehicle, and a destroyed machinegun beside it does not:
    vehicles:
      red: {like: armored_car, weapons: {main: {destroyed: true}}}
      blue: {like: medium_tank, weapons: {mg: {destroyed: true}}}
    steps: expect battle_won_by(blue)
  with its loader dead, a tank fights on until its shot has failed:
    vehicles: {red: {like: medium_tank}, blue: {like: medium_tank}}
    dice: [1]
    steps: |
      kill(red.loader); end_turn()
      expect in_the_battle(red)
      fire_cannon(red.gunner, red.main, blue)
      expect in_the_battle(red)
      end_turn()
      expect battle_won_by(blue)
  and it wins if that shot tells:
    vehicles: {red: {like: medium_tank, occupants: {loader: {alive: false}}}, blue: {like: medium_tank}}
    players: {reds: {controls: [red], plays: [fire_cannon]}}
    dice: [6, 1, 6, 6, 6]
    steps: |
      fight_battle()
      expect battle_won_by(red)
  the people of a wreck bail out, whatever their player wants:
    vehicles:
      red: {like: light_tank, hull: 0, occupants: {rider: {riding: true}, gunner: {alive: false}}}
      pink: {like: light_tank}
      blue: {like: light_tank}
    players: {reds: {controls: [red, pink], may: []}}
    steps: |
      activate_in_battle(red)
      expect red.occupants == [red.gunner] and on_foot(rider) and red.driver.actions == 2
  a driver who is stopped with no action left gets out a turn later:
    vehicles: {red: {like: light_tank, hull: 1, occupants: {driver: {actions: 1}}}, pink: {}, blue: {like: medium_tank}}
    players:
      reds: {controls: [red, pink], plays: [close_the_range]}
      blues: {controls: [blue], plays: [overwatch_fire]}
    dice: [6, 6, 2]
    steps: |
      overwatch(blue.gunner); activate_in_battle(red)
      expect red.occupants == [red.driver]
      end_turn(); activate_in_battle(red)
      expect count(red.occupants) == 0
  the owner picks which of two loaders is killed:
    vehicles: {tank: {occupants: {ann: {role: loader}, bob: {role: loader}}}}
    choices: [bob]
    steps: |
      strike_seat(tank, loader)
      expect ann.alive and not bob.alive
