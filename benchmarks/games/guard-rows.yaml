game: The five rows that the peers test
rulesets: [./guard.yaml]
occupants:
  a: {alive: true, actions: 2, role: gunner, caliber: 75, loaded: true}
  b: {alive: true, actions: 3, role: gunner, caliber: 37, loaded: false}
  c: {alive: true, actions: 2, role: gunner, caliber: 37, loaded: true}
  d: {alive: true, actions: 2, role: driver, caliber: 75, loaded: true}
  e: {alive: false, actions: 0, role: loader, caliber: 75, loaded: false}
