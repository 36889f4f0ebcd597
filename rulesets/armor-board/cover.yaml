rules:
  cover_from_terrain:
    cite: Fighting Armored Vehicles
    text: A vehicle, or someone on foot, has the light or heavy cover of the terrain in their place.
    ruling: Whoever is set up with a `cover` is dug in. They have the better of the two until they leave that place.
    script: |
      value cover_in(p: place, dug_in: Cover = no_cover) -> Cover:
        let terrain = shift(no_cover, cover_at(p))
        return dug_in if dug_in > terrain else terrain
      instead of terrain_cover_of_vehicle(v): return cover_in(v.at, v.cover)
      instead of terrain_cover_on_foot(o): return cover_in(place_of(o), o.cover)
      after enter_place(v): v.cover = no_cover
      after walk(o), get_in(o), mount(o): o.cover = no_cover

examples:
  woods give light cover and a building heavy, to vehicles and to people on foot:
    board: {grid: square, rows: ". woods building"}
    vehicles: {red: {like: medium_tank, at: A1}}
    steps: |
      expect vehicle_cover(red) == cover_number(no_cover)
      drive_slow(red.driver, to=B1); get_out(red.loader); drive_slow(red.driver, to=C1)
      expect vehicle_cover(red) == cover_number(heavy_cover)
      expect soldier_cover(red.loader) == cover_number(light_cover)
      expect vehicle_cover(red, overwatch_shot) == cover_number(light_cover)
  whoever is dug in loses that cover on moving:
    board: {grid: square, rows: "woods ."}
    vehicles: {red: {like: medium_tank, at: A1, cover: heavy_cover}}
    occupants: {ann: {home: red, cover: heavy_cover}}
    steps: |
      expect vehicle_cover(red) == cover_number(heavy_cover) and soldier_cover(ann) == cover_number(heavy_cover)
      drive_slow(red.driver, to=B1); walk(ann, B1)
      expect vehicle_cover(red) == cover_number(no_cover) and soldier_cover(ann) == cover_number(no_cover)
