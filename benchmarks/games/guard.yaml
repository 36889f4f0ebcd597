ruleset: guard
title: One condition, to be worked out many times
enums:
  Role: [gunner, driver, loader]
kinds:
  occupant:
    alive: bool
    actions: int
    role: Role
    caliber: int
    loaded: bool
rules:
  readiness:
    script: |
      value ready(o: occupant) = o.alive and o.actions >= 2 and o.role == gunner
        and (o.caliber > 50 or not o.loaded)
