// Emscripten 3.1's calls on Node's files, put right where os/ needs them. It is a library for
// Emscripten, and its macros are in triple braces.
mergeInto(LibraryManager.library, {
  $nodeFiles__deps: ['$ENV', '$FS', '$SYSCALLS', '$NODERAWFS'],
  $nodeFiles__postset: 'nodeFiles();',
  $nodeFiles: function () {
    Object.assign(ENV, process.env, { TMPDIR: require('os').tmpdir() });
    // Node resolves a path itself, as Windows' drives and a link's parent need.
    SYSCALLS.calculateAt = (folder, path) =>
      folder === -100 || nodePath.isAbsolute(path) ? path : `${FS.getStream(folder).path}/${path}`;
    SYSCALLS.doAccess = _wrapNodeError((path, mode) => fs.accessSync(path, mode) || 0);
    FS.lookupNode = FS.lookup;
    const open = FS.open;
    FS.open = (...words) => {
      const stream = open(...words);
      const about = fs.fstatSync(stream.nfd);
      stream.seekable = about.isFile() || about.isDirectory();
      return stream;
    };
    for (const name of ['fchmod', 'ftruncate']) {
      const call = FS[name];
      FS[name] = (fd, value) => call(FS.getStream(fd).nfd, value);
    }
  },

  // A read or a write waits by itself.
  __syscall_poll__deps: ['$nodeFiles'],
  __syscall_poll: function (streams, count) {
    return count;
  },
});
