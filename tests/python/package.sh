# shellcheck shell=bash
# What the tests of the Python package share: $python, which has the packages that they use.
# shellcheck source=tests/support/shell.sh
source "$ZERMELO_ROOT/tests/support/shell.sh"

[ -z "${ZERMELO_EMULATOR:-}" ] || skip "a foreign extension needs a foreign Python"
[ "$ZERMELO_SANITIZE" != thread ] || skip "ThreadSanitizer must be built into Python"
[ -d "$ZERMELO_BUILD/python/zermelo" ] || fail "the build found no Python.h: run scripts/setup test"
export PYTHONDONTWRITEBYTECODE=1

# Debian's packages are for Debian's Python, which may not be the first on the path.
for python in /usr/bin/python3 python3 ""; do
    [ -n "$python" ] || fail "no Python has networkx, pandas and nbclient: run scripts/setup test"
    "$python" -c 'import importlib.util as u, sys
sys.exit(not all(map(u.find_spec, ["networkx", "pandas", "nbclient"])))' 2>/dev/null && break
done

# with_package ARGUMENT...: runs Python on the package that was built. AddressSanitizer looks
# for no leaks, since Python itself frees little at its exit.
with_package() {
    local compiler runtime=""
    compiler=$(sed -n 's/^CMAKE_C_COMPILER:[A-Z]*=//p' "$ZERMELO_BUILD/CMakeCache.txt")
    case $ZERMELO_SANITIZE,$compiler in
    ,*) ;;
    *clang) runtime=$("$compiler" "-print-file-name=libclang_rt.asan-$(uname -m).so") ;;
    *) runtime=$("$compiler" -print-file-name=libasan.so) ;;
    esac
    env ${runtime:+"LD_PRELOAD=$runtime" PYTHONMALLOC=malloc \
        "ASAN_OPTIONS=$ASAN_OPTIONS:detect_leaks=0:allocator_may_return_null=1"} \
        "PYTHONPATH=$ZERMELO_BUILD/python:$ZERMELO_ROOT/tests/python" "$python" "$@"
}
