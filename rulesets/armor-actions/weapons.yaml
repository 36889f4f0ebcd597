enums:
  WeaponType: [cannon, autocannon, machinegun, small_arm]
  Shell: [armor_piercing, high_explosive]

constants:
  largest_light_caliber: 50

kinds:
  vehicle:
    aimed_at: vehicle?           # where the turret points
  weapon:
    type: WeaponType = cannon
    caliber: int = 75            # in mm; it matters only for a cannon
    ammo: int = 20               # the loaded shell included
    shell: Shell? = armor_piercing   # what it is loaded with; none when empty
    accuracy: int = 0
    penetration: int = 4
    damage: int = 1              # to a person
    rapid_fire: int = 0          # 0 for a weapon without it
    in_turret: bool = true
    carrier: occupant?           # whose small arm it is
    destroyed: bool = false

assumed:
  weapon.ammo: The source gives no weapon figures.
  weapon.accuracy: The source gives no weapon figures.
  weapon.penetration: The source gives no weapon figures.
  weapon.damage: The source gives no weapon figures.
  weapon.rapid_fire: The source does not say which weapons have rapid fire.

change:
  rules:
    firepower:
      text: >
        A vehicle is fit to fire if it is not knocked out, its main weapon is whole and has ammunition,
        and someone who may fire that weapon is alive inside. If it is empty, it needs a living loader too.
      ruling: The main weapon is the main gun or, failing that, the first machinegun listed.
      script: |
        value can_fire(v: vehicle) -> bool:
          let w = main_weapon(v)
          return w != none and not knocked_out(v) and manned(w)
            and w.ammo > 0 and not w.destroyed and not gun_damaged(w)
            and (w.shell != none or loadable(w))
        value main_weapon(v: vehicle) -> weapon?:
          if main_gun_of(v) != none: return main_gun_of(v)
          return first(w for w in v.weapons if w.type == machinegun)
        value manned(w: weapon) = any(o.alive and inside(o) and may_work(o, w) for o in w.vehicle.occupants)
        value loadable(w: weapon) = w.type == cannon
          and any(o.alive and inside(o) and is_loader(o) for o in w.vehicle.occupants)

rules:
  weapon_classes:
    cite: Gunner
    text: >
      A cannon of more than {largest_light_caliber} mm is heavy, and any other is light. A vehicle has at most
      one main gun.
    ruling: >
      Exactly {largest_light_caliber} mm is light. The main gun is the first cannon listed or, failing that,
      the first autocannon. A weapon that a game does not describe is a 75 mm cannon.
    script: |
      value is_heavy(w: weapon) = w.type == cannon and w.caliber > largest_light_caliber
      value main_gun_of(v: vehicle) = first(
        [w for w in v.weapons if w.type == cannon] + [w for w in v.weapons if w.type == autocannon])

  gun_crew:
    cite: Gunner
    text: A gunner controls every weapon mounted on the vehicle they are inside.
    ruling: >
      The source kills a machinegunner but gives that role no actions.
      A machinegunner has the gunner's, for machineguns and autocannons.
    script: |
      value is_gunner(o: occupant) = o.role == gunner
      value is_gun_crew(o: occupant) = is_gunner(o) or o.role == machinegunner
      value may_work(o: occupant, w: weapon) = is_gunner(o) if w.type == cannon else is_gun_crew(o)
      value within_reach(o: occupant, w: weapon) = inside(o) and w.vehicle == o.vehicle and w.type != small_arm
      forbid fire_machinegun(o), base_of_fire(o), heavy_base_of_fire(o), precision_fire(o), overwatch(o),
          overwatch_fire(o) as gun_crew_only
        when not is_gun_crew(o) because "{o} is neither a gunner nor a machinegunner"
      forbid fire_cannon(o, w), fire_machinegun(o, w), base_of_fire(o, w), heavy_base_of_fire(o, w),
          overwatch_fire(o, w) as own_weapons_only
        when not within_reach(o, w) because "{w} is not mounted on a vehicle that {o} is inside"

  ammunition:
    text: A weapon fires only while it is loaded, and a shot takes one round unless its order says otherwise.
    ruling: >
      The source counts ammunition only for bases of fire. Weapons start loaded, except a cannon that has no
      shells. Only a cannon needs loading again; the others feed themselves.
    script: |
      forbid fire_cannon(o, w), fire_machinegun(o, w), base_of_fire(o, w), heavy_base_of_fire(o, w),
          overwatch_fire(o, w), fire_small_arm(o, w) as must_be_loaded
        when w.shell == none because "{w} is not loaded"
      after shoot(o, w) when w.type == cannon:
        w.shell = none
      after set_up():
        for w in every weapon:
          if w.type == cannon and w.ammo == 0: w.shell = none
      always(w: weapon): w.ammo >= 0 because "{w} has less than no ammunition"

  turrets:
    text: >
      A turret turns to whatever it shoots at.
      When the vehicle moves it loses that aim, and the driver may point it at any vehicle.
    ruling: The source lists no action for turning a turret, so it is free.
    script: |
      value turret_weapon(w: weapon) = w.in_turret and w.type != small_arm and w.vehicle != none
      value vehicle_under_fire(target: vehicle?, soldier: occupant?) = (
        target if soldier == none else soldier.vehicle)
      before shoot(o, w, order, target, soldier) when turret_weapon(w) and not locked(w):
        w.vehicle.aimed_at = vehicle_under_fire(target, soldier)
      after drive_slow(o, aim_at), drive(o, aim_at) when o.vehicle != none:
        o.vehicle.aimed_at = aim_at

  targets:
    text: >
      A shot is aimed at one thing: another vehicle, or a living soldier who is outside the armor.
      With no board, range and line of sight are left to the players.
    ruling: >
      Nobody shoots at their own vehicle or at the people on it. Outside a battle, the players tell friend from enemy.
    script: |
      value is_target(o: occupant, target: vehicle?, soldier: occupant?) -> bool:
        if soldier == none: return target != none and target != o.vehicle
        return target == none and soldier != o and soldier.alive and outside_armor(soldier)
          and (on_foot(o) or soldier.vehicle != o.vehicle)
      forbid fire_cannon(o, w, target, soldier), fire_machinegun(o, w, target, soldier),
          base_of_fire(o, w, target, soldier), heavy_base_of_fire(o, w, target, soldier),
          overwatch_fire(o, w, target, soldier), fire_small_arm(o, w, target, soldier)
        when not is_target(o, target, soldier)
        because "{o} needs one target: another vehicle, or a living soldier in the open or in its hatch"

examples:
  a cannon is heavy from 51 mm:
    vehicles:
      tank: {weapons: {fifty: {caliber: 50}, bigger: {caliber: 51}, flak: {type: autocannon, caliber: 57}}}
    steps: expect not is_heavy(fifty) and is_heavy(bigger) and not is_heavy(flak)
  the main gun is the first cannon, or else the first autocannon:
    vehicles:
      tank: {weapons: {flak: {type: autocannon}, main: {}, spare: {}}}
      scout: {weapons: {coax: {type: machinegun}, turret: {type: autocannon}}}
      carrier: {weapons: {smg: {type: small_arm}, mg: {type: machinegun}}}
    steps: |
      expect main_weapon(tank) == main and main_weapon(scout) == turret
      expect main_gun_of(carrier) == none and main_weapon(carrier) == mg
  a machinegunner fires machineguns but not the cannon:
    vehicles:
      tank:
        occupants: {ann: {role: machinegunner}, bob: {role: loader}}
        weapons: {main: {}, mg: {type: machinegun}}
      foe: {}
    steps: |
      expect can fire_machinegun(ann, mg, foe) and can base_of_fire(ann, mg, foe) and can overwatch(ann)
      expect refused fire_cannon(ann, main, foe) by cannon_fire
      expect refused fire_machinegun(bob, mg, foe) by gun_crew
      expect manned(mg) and not can_fire(tank)
  a gunner fires only what is mounted on their own vehicle, from inside:
    vehicles:
      tank: {occupants: {ann: {role: gunner}}, weapons: {main: {}, smg: {type: small_arm, carrier: ann}}}
      foe: {weapons: {theirs: {}}}
    steps: |
      expect can fire_cannon(ann, main, foe) and can_fire(tank)
      expect refused fire_cannon(ann, theirs, foe) by gun_crew
      expect refused fire_machinegun(ann, smg, foe) by gun_crew
      get_out(ann)
      expect refused fire_cannon(ann, main, foe) by gun_crew
      expect not can_fire(tank)
  a vehicle is fit to fire while it has a weapon, ammunition and a gunner:
    vehicles:
      tank: {occupants: {ann: {role: gunner}}, weapons: {main: {ammo: 1}}}
      spent: {occupants: {bob: {role: gunner}}, weapons: {mg: {type: machinegun, ammo: 0}}}
      truck: {occupants: {cyd: {role: gunner}}}
    steps: |
      expect can_fire(tank) and not can_fire(spent) and not can_fire(truck)
      kill(ann)
      expect not can_fire(tank)
  an empty cannon is fit to fire only while a loader is there to load it:
    vehicles:
      tank: {like: medium_tank, weapons: {main: {shell: none}}}
      bailed: {like: tank}
      ready: {like: medium_tank}
    steps: |
      expect can_fire(tank)
      kill(tank.loader); get_out(bailed.loader); kill(ready.loader)
      expect not can_fire(tank) and not can_fire(bailed) and can_fire(ready)
  a cannon with no shells starts empty:
    vehicles: {tank: {like: medium_tank, weapons: {main: {ammo: 0}}}}
    steps: expect tank.main.shell == none and not can_fire(tank)
  no weapon starts with less than no ammunition:
    vehicles: {tank: {weapons: {main: {ammo: -1}}}}
    breaks: ammunition
  a shot empties a cannon but not a machinegun:
    vehicles:
      tank: {occupants: {ann: {role: gunner}}, weapons: {main: {ammo: 2}, mg: {type: machinegun, ammo: 1}}}
      foe: {}
    dice: [1, 1]
    steps: |
      fire_cannon(ann, main, foe); fire_machinegun(ann, mg, foe)
      end_turn()
      expect main.ammo == 1 and mg.ammo == 0 and mg.shell != none
      expect refused fire_cannon(ann, main, foe) by ammunition
      expect refused fire_machinegun(ann, mg, foe)
  a shot needs exactly one target that is not its own vehicle:
    vehicles:
      tank: {occupants: {ann: {role: gunner}, bob: {exposed: true}}, weapons: {main: {}}}
      foe: {occupants: {cyd: {exposed: true}}}
    steps: |
      expect can fire_cannon(ann, main, foe) and can fire_cannon(ann, main, soldier=cyd)
      expect refused fire_cannon(ann, main) by targets
      expect refused fire_cannon(ann, main, foe, cyd) by targets
      expect refused fire_cannon(ann, main, tank) by targets
      expect refused fire_cannon(ann, main, soldier=bob) by targets
  the dead and those behind armor are no target:
    vehicles: {foe: {occupants: {cyd: {}}}}
    occupants: {ann: {}, bob: {}, dan: {alive: false}}
    steps: |
      expect is_target(ann, none, bob) and not is_target(ann, none, ann)
      expect not is_target(ann, none, cyd) and not is_target(ann, none, dan)
      expect not is_target(ann, none, none)
