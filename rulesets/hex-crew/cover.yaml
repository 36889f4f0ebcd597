enums:
  # How an attack reaches the people inside a vehicle.
  Angle: [against_armor, point_blank, from_above, no_armor]

constants:
  usual_ce_drm: 2
  air_burst_drm: -1

kinds:
  vehicle:
    unarmored_facings: set of Facing   # any at all make it partly armored
    zero_hull_armor: bool = false      # a hull armor factor of 0, which matters against mines

rules:
  fire_at_a_vehicle:
    cite: "5.3, A7.3"
    text: >
      Fire on the fire table makes one roll against a vehicle that it can harm and the vulnerable people
      aboard, each with their own modifiers. If it destroys the vehicle, it does no more to them.
    ruling: >
      Nothing is rolled if nothing can be harmed. Riders are always vulnerable, get no CE modifier, and
      take their result apart from those inside. A crew takes its result before any check for being
      immobilized. For the collateral attack of a shell that `ordnance_hit` has resolved, set `people_only`.
    script: |
      event infantry_fire(v: vehicle, firepower: number, facing: Facing = front, range: int = 1,
                          levels_above: int = 0, air_burst: bool = false, tem: int = 0, drm: int = 0,
                          people_only: bool = false):
        let angle = angle_of_fire(v, facing, range, levels_above, air_burst)
        let inside = [o for o in crew(v) + passengers(v) if not o.rider and vulnerable(o, angle)]
        let riders = [o for o in passengers(v) if o.rider]
        let soft = treated_as_unarmored(v, angle) and not people_only
        if firepower < 1 or not in_play(v) or (count(inside + riders) == 0 and not soft):
          say "the fire cannot harm {v} or anyone aboard"
          return
        let cover = cover_drm(ce_drm(v, facing, range, levels_above), tem)
        let burst = air_burst_drm if air_burst else 0
        let total = roll 2d6 + drm
        let on_vehicle = total + tem + burst_on_vehicle(v, burst)
        if not (soft and wrecks_soft_vehicle(firepower, on_vehicle)):
          if count(inside) > 0: attack_people(inside, firepower, total + cover + burst, angle)
          if count(riders) > 0: attack_people(riders, firepower, total + tem + burst, no_armor)
        if soft: attack_soft_vehicle(v, firepower, on_vehicle)

  vulnerability:
    cite: "5.2, 5.3"
    text: Those who are exposed are vulnerable to fire. Those who are buttoned up, as a rule, are not.
    script: |
      value angle_of_fire(v: vehicle, facing: Facing = front, range: int = 1, levels_above: int = 0,
                          air_burst: bool = false) -> Angle:
        return against_armor
      value vulnerable(o: occupant, angle: Angle) = o.exposed

  point_blank_fire:
    cite: "5.2, A7.211"
    text: Fire from the same hex reaches into an open top even if it is buttoned up.
    ruling: >
      The same hex is range 0. The CE modifier still counts, so the crew is stunned or recalled as an exposed
      one would be. The players triple the firepower.
    script: |
      instead of angle_of_fire(v, facing, range) when v.open_topped and range == 0: return point_blank
      instead of vulnerable(o, angle) when angle == point_blank: return true

  ce_modifier:
    cite: "5.31"
    text: >
      The armor around an exposed crew adds {usual_ce_drm} to fire against it. This does not add to any other
      positive terrain modifier.
    ruling: The better of the two counts. A negative terrain modifier is added as usual.
    script: |
      value normal_ce_drm(v: vehicle, facing: Facing) = usual_ce_drm
      value ce_drm(v: vehicle, facing: Facing = front, range: int = 1, levels_above: int = 0) = 0
      modify ce_drm(v, facing) by normal_ce_drm(v, facing) as normal_cover when armored_on(v, facing)
      value cover_drm(ce: int, tem: int) = max(ce, tem) + min(tem, 0)

  fire_into_an_open_top:
    cite: "5.31, 5.311, 6.61"
    text: >
      An open top loses one from its CE modifier for each level by which the firer's height exceeds the range,
      and an air burst modifies the roll by {air_burst_drm}. Either way the fire comes from above its armor.
    ruling: >
      Height cannot take the modifier below 0. An air burst counts once against anyone it reaches, but
      a closed top's crew keeps its normal protection from it.
    script: |
      instead of angle_of_fire(v, facing, range, levels_above, air_burst)
        when v.open_topped and (air_burst or levels_above > range)
        despite point_blank_fire, unarmored_facing:
        return from_above
      modify ce_drm(v, facing, range, levels_above) by -min(levels_above - range, normal_ce_drm(v, facing))
        as height when v.open_topped and levels_above > range and armored_on(v, facing)

  unarmored_facing:
    cite: "5.311"
    text: Fire through a facing that has no armor allows no CE modifier at all.
    ruling: List a facing as unarmored if either its hull or its turret is. It exposes only the people.
    script: |
      value armored_on(v: vehicle, facing: Facing) = v.armored and facing not in v.unarmored_facings
      value fully_armored(v: vehicle) = v.armored and count(v.unarmored_facings) == 0
      instead of angle_of_fire(v, facing) when not armored_on(v, facing) despite point_blank_fire:
        return no_armor

  mines:
    cite: "5.311, B28.43"
    text: Against mines, a hull with an armor factor of 0 protects nobody aboard.
    ruling: >
      Mines attack from the floor, so any other armored hull protects all inside it, exposed or not. It does not
      protect riders. What mines do to an armored vehicle itself is left to the players.
    script: |
      event mine_attack(v: vehicle, firepower: number):
        let riders = [o for o in passengers(v) if o.rider]
        if not armored_on(v, floor): infantry_fire(v, firepower, floor)
        elif count(riders) > 0 and firepower >= 1 and in_play(v): attack_people(riders, firepower, roll 2d6, no_armor)
        else: say "the mines cannot harm anyone aboard {v}"
      instead of armored_on(v, facing) when facing == floor and v.zero_hull_armor: return false

  closed_tops_keep_their_roof:
    cite: "5.311"
    text: Only an open top lets in fire from above. A closed top meets it with armor, like any other fire.
    script: |
      value angle_once_the_roof_counts(v: vehicle, angle: Angle) -> Angle:
        return against_armor if angle == from_above and v.armored and not v.open_topped else angle

  unprotected_crews:
    cite: "5.311"
    text: >
      Fire from above or through no armor finds the crew and passengers vulnerable even if buttoned up.
      Such a crew is never stunned or recalled by it, but is pinned, broken or killed like infantry.
    ruling: >
      A machine gun's To Kill roll that would have stunned such a crew does nothing. Its bullets reach the
      people on the fire table.
    script: |
      value unprotected(angle: Angle) = angle in [from_above, no_armor]
      value protected_crew(o: occupant, angle: Angle) = is_crew(o) and o.vehicle.armored
        and not unprotected(angle_once_the_roof_counts(o.vehicle, angle))
      instead of vulnerable(o, angle) when unprotected(angle_once_the_roof_counts(o.vehicle, angle)):
        return true
      instead of suffer_to_kill_result(v, damage, burns, angle)
        when damage == stunning and unprotected(angle_once_the_roof_counts(v, angle)):
        say "fire that meets no armor does not stun the crew of {v}"

  open_top_as_unarmored:
    cite: "5.311"
    text: >
      When its CE modifier is reduced, an open top is itself attacked as an unarmored vehicle, with no
      air burst modifier: on the fire table's vehicle line, or by direct-fire ordnance with the unarmored
      To Kill number. The attack on the people aboard does not change. A critical hit with high explosive
      also follows C3.71.
    script: |
      value treated_as_unarmored(v: vehicle, angle: Angle) = not v.armored
        or angle_once_the_roof_counts(v, angle) == from_above
      value burst_on_vehicle(v: vehicle, burst: int) = 0 if v.armored else burst
      instead of to_kill_number(v, shot, angle) when v.armored and treated_as_unarmored(v, angle)
        despite machine_gun_kills: return v.unarmored_to_kill
      before ordnance_hit(v, shot, aspect, angle, critical)
        when critical and shot == high_explosive and treated_as_unarmored(v, angle):
        say "a critical hit with high explosive on an unarmored target: apply C3.71 as well"

examples:
  a buttoned-up crew is not even rolled against:
    vehicles: {tank: {like: pzkpfw_ivh}}
    dice: []
    steps: |
      infantry_fire(tank, 36, range=0, levels_above=3, air_burst=true)
      mine_attack(tank, 12)
      expect not stunned(tank) and survivors(tank) == 5
  eight firepower against an exposed crew of morale 8:
    vehicles: {track: {like: spw_251_1}}
    steps: infantry_fire(track, 8)
    odds: {stunned(track): 109/648, recalled(track): 5/432, survivors(track) == 2: 1}
  less than one firepower is no attack, and one is:
    vehicles: {track: {like: spw_251_1}}
    dice: [1, 1, 5, 4]
    steps: |
      infantry_fire(track, 1/2)
      infantry_fire(track, 1)
      expect stunned(track)
  the CE modifier does not add to terrain:
    vehicles: {track: {like: spw_251_1}}
    steps: |
      expect ce_drm(track) == 2
      expect cover_drm(2, 1) == 2 and cover_drm(2, 3) == 3 and cover_drm(2, -1) == 1
      infantry_fire(track, 8, tem=2)
    odds: {stunned(track): 109/648}
  height counts only beyond the range, and only against an open top:
    vehicles: {track: {like: spw_251_1}, tank: {like: pzkpfw_ivh}}
    steps: |
      expect [ce_drm(track, range=2, levels_above=n) for n in 1..5] == [2, 2, 1, 0, 0]
      expect angle_of_fire(track, range=2, levels_above=2) == against_armor
      expect angle_of_fire(track, range=2, levels_above=3) == from_above
      expect angle_of_fire(track, range=0, levels_above=1) == from_above
      expect ce_drm(tank, levels_above=5) == 2 and angle_of_fire(tank, levels_above=5) == against_armor
  point-blank fire stuns a buttoned-up open top:
    vehicles: {track: {like: spw_251_1, starts_buttoned_up: true}}
    steps: infantry_fire(track, 8); infantry_fire(track, 8, range=0)
    odds: {stunned(track): 109/648}
  fire from above breaks a buttoned-up crew rather than stunning it:
    vehicles: {track: {like: spw_251_1, starts_buttoned_up: true}}
    dice: [3, 4, 4, 5]             # 7 + 1 is a plain morale check, and 9 fails it
    steps: |
      infantry_fire(track, 8, levels_above=2, people_only=true)
      expect crew_broken(track) and not stunned(track) and not track.immobilized
  an air burst counts against the people of an open top, not the vehicle:
    vehicles: {track: {like: spw_251_1}}
    dice: [4, 4, 4, 5]             # 8 is over the kill number; 8 + 2 - 1 is a pin check, and 9 fails it
    steps: |
      infantry_fire(track, 8, air_burst=true)
      expect track.driver.pinned and not track.immobilized
  an air burst counts against a truck:
    vehicles: {truck: {like: opel_blitz}}
    dice: [4, 4]
    steps: |
      infantry_fire(truck, 8, air_burst=true)
      expect truck.immobilized
  an air burst still only stuns the crew of a closed top:
    vehicles: {tank: {weapons: {gun: {}}, occupants: {ann: {role: commander, exposed: true}}}}
    dice: [3, 4, 4, 5]
    steps: |
      infantry_fire(tank, 8, air_burst=true)
      expect stunned(tank) and not ann.broken
  fire from above can wreck an open top, and then spares its survivors:
    vehicles: {track: {like: spw_251_1}}
    dice: [2, 2, 1, 1]             # 4 is under the kill number; the crew survives on 2
    steps: |
      infantry_fire(track, 8, levels_above=2)
      expect knocked_out(track) and survivors(track) == 2 and good_order(track.driver)
  fire that immobilizes an open top finds the crew still inside:
    vehicles: {track: {like: spw_251_1}}
    dice: [3, 4, 3, 4, 4, 5]       # 7 immobilizes; the crew passes its morale check on 7, and bails out on 9
    steps: |
      infantry_fire(track, 8, levels_above=2)
      expect track.immobilized and abandoned(track) and steady(track.driver)
  ordnance from above uses the unarmored To Kill number:
    vehicles: {track: {like: spw_251_1, to_kill: 4, unarmored_to_kill: 9}}
    steps: |
      expect to_kill_number(track, high_explosive, against_armor) == 4
      expect to_kill_number(track, bullets, from_above) == 9
      ordnance_hit(track, high_explosive, turret, from_above, critical=true)
    odds: {knocked_out(track): 13/18, shocked(track): 0}
  a closed top is no easier to kill from above:
    vehicles: {tank: {like: m4, to_kill: 4, unarmored_to_kill: 9}}
    steps: ordnance_hit(tank, aspect=turret, angle=from_above)
    odds: {knocked_out(tank): 1/12, tank.immobilized: 0}
  from above, a closed top's crew is safe if shut in, and otherwise only stunned:
    vehicles: {shot_at: {like: m4}, shaken: {like: m4}}
    dice: [1, 1]
    steps: |
      expect not vulnerable(shot_at.driver, from_above)
      ordnance_hit(shot_at, bullets, angle=from_above); break_unit(shaken.driver, from_above)
      expect stunned(shot_at) and stunned(shaken) and not crew_broken(shaken)
  a machine gun neither stuns nor recalls through an unarmored facing:
    state: {phase: prep_fire}
    vehicles:
      track: {like: spw_251_1}
      flanked: {like: b1_bis, unarmored_facings: [side], machine_gun_to_kill: 5}
      faced: {like: flanked}
    steps: |
      fire_ordnance(track.mg, flanked, to_hit=12, facing=side)
      fire_ordnance(track.mg, faced, to_hit=12)
    odds: {stunned(flanked) or recalled(flanked): 0, knocked_out(flanked): 1/6, recalled(faced): 1/9}
  an unarmored facing gives no cover, and the crew can be killed:
    vehicles: {gun_car: {like: spw_251_1, unarmored_facings: [rear], starts_buttoned_up: true}}
    dice: [1, 2]                   # 3 with no modifier is K/2
    steps: |
      expect ce_drm(gun_car, rear, levels_above=2) == 0 and ce_drm(gun_car, side) == 2
      expect angle_of_fire(gun_car, rear, range=0) == no_armor
      expect angle_of_fire(gun_car, rear, air_burst=true) == from_above
      infantry_fire(gun_car, 8, side)
      infantry_fire(gun_car, 8, rear)
      expect survivors(gun_car) == 0 and abandoned(gun_car) and not recalled(gun_car)
  mines reach everyone in a hull with no armor factor:
    vehicles:
      tankette: {zero_hull_armor: true, weapons: {mg: {}}, occupants: {ann: {role: driver}, pat: {}}}
    dice: [1, 1, 2]                # 1KIA, and the die picks the passenger
    steps: |
      infantry_fire(tankette, 8)
      expect survivors(tankette) == 2
      mine_attack(tankette, 8)
      expect not pat.alive and ann.broken and not stunned(tankette)
  over an armored hull, mines reach only the riders:
    vehicles:
      track: {like: spw_251_1, occupants: {pat: {}}}
      ridden: {like: spw_251_1, occupants: {ray: {rider: true}}}
    dice: [1, 1]
    steps: |
      mine_attack(track, 36); mine_attack(ridden, 8)
      expect not ray.alive and steady(pat) and not stunned(track) and not stunned(ridden)
  riders have no cover on a buttoned-up tank:
    vehicles: {tank: {weapons: {gun: {}}, occupants: {ann: {role: driver}, ray: {rider: true}}}}
    dice: [1, 2]
    steps: |
      infantry_fire(tank, 8)
      expect not ray.alive and not stunned(tank)
