#!/usr/bin/env bash
# pip builds and installs the package from a git URL, with no index. The repository holds just what
# the source distribution does, so that is tested too, and so are changes that are not committed.
# shellcheck source=tests/python/installed.sh
source "$ZERMELO_ROOT/tests/python/installed.sh"

exits 0 env "PYTHONPATH=$ZERMELO_ROOT/bindings/python/backend" "$python" -c \
    'import zermelo_backend; zermelo_backend.build_sdist(".")'
mkdir origin
tar -xf zermelo-*.tar.gz -C origin --strip-components 1
export GIT_CONFIG_GLOBAL=/dev/null
git -C origin init --quiet --initial-branch main
git -C origin add .
git -C origin -c user.name=test -c user.email=test@example.org commit --quiet --message sources

CMAKE_ARGS=-DCMAKE_C_FLAGS_RELEASE=-O0 install "git+file://$scratch/origin"
rm -rf origin
check_environment
