/** Emscripten's loader, which need not be built for the types to be checked. */
declare module "#wasm/zermelo-page.js" {
  const load: import("../../solver/solver.ts").Loader;
  export default load;
}
