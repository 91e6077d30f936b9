// Emscripten 3.1's calls on Node's files, put right where src/os needs them, as a library for it.
/* global mergeInto, LibraryManager, ENV, FS, SYSCALLS, ERRNO_CODES: writable, _wrapNodeError */
/* global fs, nodePath, process, require */
mergeInto(LibraryManager.library, {
  $nodeFiles__deps: ["$ENV", "$FS", "$SYSCALLS", "$NODERAWFS"],
  // Where NODERAWFS is set up in the script depends on the program's calls, so this waits for it.
  $nodeFiles__postset: "addOnPreRun(nodeFiles);",
  $nodeFiles: function () {
    Object.assign(ENV, process.env, { TMPDIR: require("os").tmpdir() });
    // Node resolves a path itself, as Windows' drives and a link's parent need.
    const AT_FDCWD = -100;
    SYSCALLS.calculateAt = (at, path) =>
      at === AT_FDCWD || nodePath.isAbsolute(path) ? path : `${FS.getStream(at).path}/${path}`;
    SYSCALLS.doAccess = _wrapNodeError((path, mode) => fs.accessSync(path, mode) || 0);
    // An error that has no errno value, as some of Windows' have not, would pass for a success.
    ERRNO_CODES = new Proxy(ERRNO_CODES, { get: (codes, name) => codes[name] || codes.EIO });
    // An address is negative from 2 GiB up.
    for (const name of ["read", "write"]) {
      const call = FS[name];
      FS[name] = (stream, heap, address, ...rest) => call(stream, heap, address >>> 0, ...rest);
    }
    FS.lookupNode = FS.lookup;
    const open = FS.open;
    FS.open = (...words) => {
      const stream = open(...words);
      const about = fs.fstatSync(stream.nfd);
      stream.seekable = about.isFile() || about.isDirectory();
      return stream;
    };
    const close = FS.close;
    FS.close = (stream) => (stream.isCopy ? FS.closeStream(stream.fd) : close(stream));
    for (const name of ["fchmod", "ftruncate"]) {
      const call = FS[name];
      FS[name] = (fd, value) => call(FS.getStream(fd).nfd, value);
    }
  },

  // A path such as /dev/fd/3 names a descriptor of the process, which Emscripten may not know.
  __syscall_fcntl64__deps: ["$nodeFiles"],
  __syscall_fcntl64: function (descriptor, command) {
    const F_GETFL = 3, F_DUPFD_CLOEXEC = 1030, O_RDWR = 2;
    const nfd = FS.getStream(descriptor) ? FS.getStream(descriptor).nfd : descriptor;
    _wrapNodeError(fs.fstatSync)(nfd);
    if (command !== F_DUPFD_CLOEXEC) return command === F_GETFL ? O_RDWR : 0;
    const fd = FS.nextfd(1000);
    FS.streams[fd] = { fd, nfd, flags: O_RDWR, seekable: false, isCopy: true };
    return fd;
  },

  // A read or a write waits by itself.
  __syscall_poll__deps: ["$nodeFiles"],
  __syscall_poll: function (streams, count) {
    return count;
  },
});
