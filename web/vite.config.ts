import { defineConfig } from "vite";
import { VitePWA } from "vite-plugin-pwa";
import { engine } from "./tools/engine.ts";
import { manual } from "./tools/manual.ts";

export default defineConfig({
  base: "./",
  appType: "mpa",
  build: {
    license: { fileName: "licences.txt" },
    chunkSizeWarningLimit: 600,
    rolldownOptions: { checks: { pluginTimings: false } },
  },
  worker: { format: "es" },
  plugins: [
    engine(),
    manual(),
    VitePWA({
      injectRegister: false,
      manifest: {
        name: "Cupola workbench",
        short_name: "Cupola",
        description: "Change a rule of a tabletop vehicle game, and see the exact odds move.",
        theme_color: "#22302b",
        background_color: "#f5f3ee",
        icons: [{ src: "icon.svg", sizes: "any", type: "image/svg+xml" }],
      },
      workbox: {
        globPatterns: ["**/*.{html,js,mjs,css,json,wasm,bin}"],
        maximumFileSizeToCacheInBytes: 16 * 1024 * 1024,
        dontCacheBustURLsMatching: /^(assets|engine)\//,
        navigateFallback: null,
        ignoreURLParametersMatching: [/./],
        clientsClaim: true,
      },
    }),
  ],
});
