# The Future Highways rules for vehicles with several people aboard, written for
# Games Workshop's Dark Future and its supplement White Line Fever. The wording here
# is our own, and the authors of those games have not endorsed it. Figures from the
# two books follow the fan transcription at github.com/NiftyratZoho/DarkFuture.
#
# There is no road here. Range, rolls to hit, hazard rolls and control tests are
# left to the players; the rules say when one is due.
ruleset: car-combat
title: Car combat (multi-crewed vehicles for Dark Future)
extends: [core]
include:
  - telling.yaml           # how a play is told
  - vehicles.yaml          # kinds of vehicle, and ready-made ones
  - roles.yaml             # the five roles, with their cost and weight
  - occupancy.yaml         # how many fit, and what a second crewman displaces
  - equipment.yaml         # what is bought per person and what per vehicle
  - phases.yaml            # the turn, actions and moves
  - driving.yaml           # who drives, and what happens when nobody does
  - changeover.yaml        # taking over the wheel
  - firing.yaml            # who may fire what, and when
  - damage.yaml            # from a weapon's hit to a driver critical
  - occupant-table.yaml    # from a die to a seat
  - who-is-hit.yaml        # from a seat to a person
  - wounds.yaml            # what a driver critical does to that person
  - safety.yaml            # cages, crash suppression and ejector seats
  - labels.yaml
