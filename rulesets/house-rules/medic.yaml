ruleset: medic
title: Medics
extends: [armor-actions]

enums:
  Role: [medic]
rules:
  first_aid:
    text: A medic treats one wound of a living person who is with them, whether inside, riding or on foot.
    script: |
      action treat(o: occupant, patient: occupant) costs 2 from o.actions:
        patient.wounds -= 1
      forbid treat(o) when o.role != medic because "{o} is not a medic"
      forbid treat(o, patient) when not people_are_together(o, patient) because "{o} cannot reach {patient}"
      forbid treat(o, patient) when not patient.alive because "{patient} is past help"
      forbid treat(o, patient) when patient.wounds == 0 because "{patient} is not wounded"

examples:
  a medic heals one wound for two actions:
    vehicles: {truck: {occupants: {doc: {role: medic}, ann: {wounds: 1}, bob: {}}}}
    steps: |
      expect refused treat(bob, ann) by first_aid
      expect refused treat(doc, bob) by first_aid
      treat(doc, ann)
      expect ann.wounds == 0 and doc.actions == 1
  the dead and the distant get no help:
    vehicles: {truck: {occupants: {doc: {role: medic}, ann: {}}}}
    occupants: {bob: {wounds: 1}}
    steps: |
      wound(ann, 2)
      expect refused treat(doc, ann) by first_aid
      expect refused treat(doc, bob) by first_aid
  a medic cannot reach a rider through the armor:
    vehicles: {truck: {occupants: {doc: {role: medic}, ann: {riding: true, wounds: 1}}}}
    steps: expect refused treat(doc, ann) by first_aid
  the base game's limits hold for the new action:
    vehicles: {truck: {occupants: {doc: {role: medic, alive: false}, ann: {wounds: 1}}}}
    steps: expect refused treat(doc, ann) by the_dead

words:
  treat: {order: "give first aid to {patient}", told: "{o} gives first aid to {patient}, and heals a wound"}
