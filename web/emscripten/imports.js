// What the library asks of JavaScript, as a library for Emscripten.
/* global mergeInto, LibraryManager, Module, performance */
mergeInto(LibraryManager.library, {
  clock_seconds: function () {
    return performance.now() / 1000;
  },

  // The host's one chance to call zm_cancel while a question runs.
  machine_attend__deps: ["$ERRNO_CODES"], // which the module exports, for its host's errors
  machine_attend: function () {
    if (Module["attend"]) Module["attend"]();
  },

  // It is only a hint to the disk.
  sync_file_range: function () {
    return 0;
  },
});
