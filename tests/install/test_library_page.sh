#!/usr/bin/env bash
# The programs in docs/library.md build against an installed library, and print what the page shows.
# shellcheck source=tests/install/installed.sh
source "$ZERMELO_ROOT/tests/install/installed.sh"

exits 0 cmake --install "$ZERMELO_BUILD" --component Unspecified --prefix "$scratch/prefix"
libraries=$scratch/prefix/$(cached CMAKE_INSTALL_LIBDIR)
PKG_CONFIG_PATH=$libraries/pkgconfig LD_LIBRARY_PATH=$libraries \
    python3 "$ZERMELO_ROOT/tests/docs/examples.py" "$ZERMELO_ROOT/docs/library.md"
