# What the figures and fields are called, and which are only bookkeeping.
words:
  lightest_dismantled_mortar:
    label: lightest mortar to dismantle
    help: In mm. A mortar from this size up to the heaviest comes off its vehicle dismantled.
  heaviest_dismantled_mortar:
    label: heaviest mortar to dismantle
    help: In mm. A mortar from the lightest size up to this comes off its vehicle dismantled.
  usual_ce_drm:
    label: exposed crew's cover (CE DRM)
    help: Added to the roll for fire at an exposed crew, for the armor around it.
  air_burst_drm: {label: air burst modifier, help: Added to the roll for fire that bursts in the air above an open top.}
  usual_nationality: {help: That of any vehicle that is given none.}
  inexperienced_morale: {label: inexperienced crew's morale, help: In place of its nationality's.}
  inexperienced_aim:
    label: inexperienced crew's To Hit penalty
    help: Added to its roll when it fires the main armament.
  telling_roll:
    label: roll that shakes a stuck crew
    help: >
      The crew of a stuck vehicle takes a task check when hit by a shot that would have destroyed or shocked it on this
      roll.
  casualty_roll: {help: A morale check that shows this before its modifiers both reduces the unit and breaks it.}
  road_rate: {help: The movement points (MP) for a hex of road. A buttoned-up vehicle pays double.}
  crew_firepower: {label: crew's firepower, help: That of a vehicle crew on foot.}
  squad_firepower: {label: squad's firepower, help: That of an infantry unit.}
  single_man_firepower: {label: single man's firepower, help: That of a leader or a hero on his own.}
  hazardous_drm:
    label: Hazardous Movement modifier
    help: Added to the roll for fire at a unit that has just bailed out or survived a wreck.
  stun_penalty:
    label: penalty after a Stun
    help: What a crew under the "+1" counter adds to its rolls.
  usual_cs: {label: usual crew survival number, help: That of any vehicle that is given none.}
  shaken_survival_drm:
    label: shaken crew's survival penalty
    help: Added to the survival roll of a crew that was broken, shocked or stunned.
  dud_roll: {help: A To Kill roll that shows this before its modifiers does nothing.}
  brew_up_drm:
    label: brew-up modifier
    help: Added to the To Kill roll against a vehicle with a red survival number, only to see whether it burns.
  phase_order: {label: order of the phases, help: The phases of one player's turn.}
  ffnam_drm:
    label: caught moving (FFNAM)
    help: Added to the roll for fire at a unit that is moving, or getting into or out of a vehicle, until it is pinned.
  buttoned_up_to_hit:
    label: buttoned-up To Hit penalty
    help: Added to the roll of a closed top that fires with its hatches shut.
  pinned_to_hit: {label: pinned To Hit penalty, help: Added to the roll of a pinned crew that cannot button up.}
  usual_to_hit:
    label: usual To Hit number
    help: What a shot needs, where no other number is given.
  game.phase: {help: The phase of the turn that is being played.}
  game.phasing: {label: player to move, help: Whose turn it is.}
  game.to_hit_numbers_in_use:
    bookkeeping: yes
    help: The To Hit numbers that a firer is offered. List a few to keep a search short.
  game.terrain_modifiers_in_use:
    bookkeeping: yes
    help: The terrain modifiers that a firer is offered. List a few to keep a search short.
  game.firing_ranges_in_use:
    bookkeeping: yes
    help: The ranges that a firer is offered, in hexes. List a few to keep a search short.
  game.firing_heights_in_use:
    bookkeeping: yes
    help: The levels above its target that a firer is offered. 0 serves for fire from below too.
  game.overrun_firepowers_in_use:
    bookkeeping: yes
    help: The firepowers that an overrun is offered. List a few to keep a search short.
  vehicle.crew_left: {bookkeeping: yes, help: Its crew got out in this turn.}
  vehicle.scuttled_by_its_own_crew: {bookkeeping: yes, help: Its own crew wrecked it as they left.}
  vehicle.unarmored_facings: {help: The sides that have no armor. Any at all make it partly armored.}
  vehicle.zero_hull_armor:
    label: no hull armor
    help: A hull armor factor of 0, which protects nobody against mines.
  vehicle.armored:
    help: An armored fighting vehicle (AFV), and not a truck or the like.
  vehicle.nationality: {help: It decides the crew's morale.}
  vehicle.morale: {label: crew's morale, help: In place of its nationality's.}
  vehicle.owner_before_capture:
    bookkeeping: yes
    help: The side that it started on, once it has changed hands.
  vehicle.open_topped:
    label: open-topped
    help: It has no roof, so fire can come in from above.
  vehicle.starts_buttoned_up:
    help: For an open top, which otherwise starts exposed.
  vehicle.one_man_turret:
    label: one-man turret
    help: Its turret cannot fire while he is exposed, and any Stun recalls it.
  vehicle.hatches_last_set_open:
    bookkeeping: yes
    help: It decides the hatches of a vehicle with nobody listed at a post.
  vehicle.hatches_changed: {bookkeeping: yes, help: Its hatches were opened or shut by choice in this phase.}
  vehicle.fired_from: {bookkeeping: yes, help: A passenger or a rider has fired from it in this turn.}
  vehicle.targeted:
    bookkeeping: yes
    help: It has been named as a target, with that fire still to be resolved.
  vehicle.in_water:
    help: It stands in a water obstacle, so its crew takes no check to bail out.
  vehicle.in_motion: {label: in Motion, help: It ended its move without stopping.}
  vehicle.moved: {bookkeeping: yes, help: It has moved in this turn.}
  vehicle.bogged:
    help: It is stuck in the ground, and cannot move.
  vehicle.immobilized: {help: It never moves again.}
  vehicle.off_board:
    label: off the board
    help: It has driven off, and is out of play.
  vehicle.recalled: {help: It has to leave by a friendly edge of the board.}
  vehicle.transport:
    help: It is built to carry passengers or to tow, so losing its guns does not recall it.
  vehicle.shock:
    label: Shock
    help: How far it is through a Shock, during which it can do nothing.
  vehicle.hatch_barred: {label: must stay buttoned up, help: A one-man turret that has been stunned.}
  vehicle.cs:
    label: crew survival number
    help: The CS# on the counter. The crew gets out of a wreck on two dice no higher than this.
  vehicle.passenger_cs:
    label: passenger survival number
    help: A cs# printed in lower case. It serves passengers and riders, and gives the crew no chance.
  vehicle.to_kill:
    label: To Kill number
    help: What a gun needs against this vehicle, with its armor already counted.
  vehicle.machine_gun_to_kill: {label: To Kill by machine gun, help: What a machine gun needs against this vehicle.}
  vehicle.unarmored_to_kill:
    label: To Kill if unarmored
    help: What a gun needs where there is no armor, or an open top is treated as having none.
  vehicle.brews_up:
    label: burns easily
    help: Its survival number is printed in red, so its wreck is likelier to burn.
  vehicle.loss:
    label: destroyed
    help: How it was lost, which decides whether anyone may survive.
  vehicle.owner: {help: The player whose vehicle it is.}
  vehicle.fired: {bookkeeping: yes, help: It has fired in this turn.}
  occupant.exposed:
    help: Out of the hatch (CE), and not buttoned up (BU).
  occupant.counter: {help: What the unit is on foot. A crew becomes a vehicle crew as the game is set up.}
  occupant.unit:
    bookkeeping: yes
    help: One person of the same unit. It is worked out as the game is set up, if left out.
  occupant.rider: {help: A passenger who rides on the outside.}
  occupant.nationality:
    help: That of the vehicle, if left out.
  occupant.own_morale:
    label: morale on foot
    help: On foot or as a passenger, in place of the nationality's.
  occupant.leader_morale: {label: armor leader's morale, help: Giving one makes this crew member an armor leader.}
  occupant.inexperienced:
    help: A green crew, with lower morale and worse aim.
  occupant.pinned: {help: Pinned down until the end of the turn.}
  occupant.broken: {help: Out of good order until it rallies.}
  occupant.beneath:
    label: beside
    help: The vehicle in whose location this unit is, on foot.
  occupant.mf: {bookkeeping: yes, help: How much of this turn's movement (MF) is gone.}
  occupant.hazardous:
    label: Hazardous Movement
    help: Easier to hit for the rest of this phase, after bailing out or surviving a wreck.
  occupant.fired: {bookkeeping: yes, help: The unit has used its own firepower in this turn.}
  occupant.fired_vehicle_weapon: {bookkeeping: yes, help: The unit has fired a vehicle's weapon in this turn.}
  occupant.wounded: {help: A single man who was stunned while serving as a crew.}
  occupant.given_up:
    bookkeeping: yes
    help: The recalled vehicles that this crew left, and may not man again.
  occupant.routed_from_under_recall:
    bookkeeping: yes
    help: The recalled vehicles that this crew left while they could still move.
  occupant.stunned: {help: The vehicle can do nothing for the rest of the turn.}
  occupant.plus_one:
    label: "+1 counter"
    help: Left by a Stun for good. The crew adds {stun_penalty} to its rolls while in a vehicle.
  occupant.owner:
    help: "The player whose unit it is: that of the vehicle, if left out."
  occupant.transfer:
    bookkeeping: yes
    help: Getting on or off, with the fire that it draws still to come.
  occupant.handling: {bookkeeping: yes, help: The gun that is being hooked up or unhooked.}
  weapon.removable:
    help: A crew that leaves by choice may take it along, as from some halftracks and carriers.
  weapon.caliber: {label: caliber in mm, help: It matters only for a mortar.}
  weapon.carried_by: {help: The unit that took it off its vehicle.}
  weapon.dismantled: {help: A mortar that was taken off its vehicle in pieces.}
  weapon.armament:
    help: Main (MA), secondary or auxiliary. Losing the last main or secondary weapon recalls a vehicle.
  weapon.mount:
    help: Where it is fitted, which decides whether it needs an open hatch.
  weapon.type:
    help: Its class, which decides whether it rolls To Hit or on the fire table.
  weapon.firepower:
    help: Its column on the fire table (FP), if it can use that.
  weapon.malfunctioned: {help: It cannot fire until it is repaired.}
  weapon.disabled: {help: It can never fire again.}
  towed_gun.towed_by: {help: The vehicle that it is hooked to.}
  german: German
  russian: Russian
  british: British
  french: French
  italian: Italian
  american: American
  finnish: Finnish
  primary: main
  anti_aircraft: anti-aircraft
  armor_piercing: armor-piercing
  high_explosive: high-explosive
  unshocked: not shocked
  newly_shocked: just shocked
  shock_due: shocked
  hatches_with_nobody_at_a_post: {bookkeeping: yes}
  units_on_foot_as_targets: {bookkeeping: yes}
  the_dead_rest: {bookkeeping: yes}
  shaken_crews_are_buttoned_up: {bookkeeping: yes}
  only_the_fit_keep_moving: {bookkeeping: yes}
  crews_sit_inside: {bookkeeping: yes}
  ownership: {bookkeeping: yes}
  results_of_to_kill_rolls: {bookkeeping: yes}
