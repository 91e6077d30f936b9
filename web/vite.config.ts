import { fileURLToPath } from "node:url";
import { defineConfig } from "vite";

const path = (relative: string) => fileURLToPath(new URL(relative, import.meta.url));

export default defineConfig({
  root: path("page"),
  base: "./",
  resolve: { alias: { "#wasm": path("../build/wasm/bin") } },
  worker: { format: "es" },
  build: { outDir: path("../dist/web"), emptyOutDir: true, assetsInlineLimit: 0 },
  preview: { host: "127.0.0.1" },
});
