kinds:
  equipment:
    stowed_in: vehicle?          # none for equipment on the ground
    deploy_time: int = 2
    deploy_progress: int = 0
    destroyed: bool = false

assumed:
  deploy_time: The source lists no equipment. Give each piece its own time.

rules:
  deploying:
    cite: "All: Crew Use Equipment"
    text: Work on a piece of equipment. It is deployed once it has had as many actions as its deploy time.
    ruling: >
      The time is paid an action at a time, so a long one runs over several turns and people may share the
      work. They must be where the equipment is: inside its vehicle, or on foot if it is on the ground.
    script: |
      action deploy(o: occupant, e: equipment) costs 1 from o.actions:
        e.deploy_progress += 1
        say "{e} has had {e.deploy_progress} of the {e.deploy_time} actions that it takes to deploy"
      forbid deploy(o, e) when deployed(e) because "{e} is already deployed"
      forbid deploy(o, e) when e.stowed_in != o.vehicle or o.riding because "{o} cannot reach {e}"
      value deployed(e: equipment) = e.deploy_progress >= e.deploy_time

examples:
  deploying takes as many actions as the deploy time:
    vehicles: {tank: {occupants: {ann: {}}}}
    entities: {radio: {kind: equipment, stowed_in: tank, deploy_time: 2}}
    steps: |
      deploy(ann, radio)
      expect not deployed(radio)
      deploy(ann, radio)
      expect deployed(radio) and ann.actions == 1
      expect refused deploy(ann, radio) by deploying
  a long deploy time is paid over several turns:
    vehicles: {tank: {occupants: {ann: {}}}}
    entities: {bridge: {kind: equipment, stowed_in: tank, deploy_time: 4}}
    steps: |
      repeat 3: deploy(ann, bridge)
      expect not deployed(bridge) and ann.actions == 0
      end_turn()
      deploy(ann, bridge)
      expect deployed(bridge)
  stowed equipment is out of reach from outside:
    vehicles: {tank: {occupants: {ann: {riding: true}}}}
    occupants: {bob: {}}
    entities: {radio: {kind: equipment, stowed_in: tank}}
    steps: |
      expect refused deploy(ann, radio) by deploying
      expect refused deploy(bob, radio) by deploying
  a bipod is set up in one action:
    occupants: {ann: {}}
    entities: {legs: {like: bipod, kind: equipment}}
    steps: |
      deploy(ann, legs)
      expect deployed(legs) and ann.actions == 2
