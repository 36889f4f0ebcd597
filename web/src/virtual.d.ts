// What the plugins in tools/ provide.

declare module "virtual:engine" {
  const addresses: import("./engine/messages.ts").Addresses;
  export default addresses;
}

declare module "virtual:manual" {
  const pages: import("./project/model.ts").Page[];
  export default pages;
}

declare module "virtual:recipes" {
  const recipes: import("./project/model.ts").Example[];
  export default recipes;
}
