#!/usr/bin/env bash
# Runs the unittest module that is named.
# shellcheck source=tests/python/package.sh
source "$ZERMELO_ROOT/tests/python/package.sh"

with_package -X faulthandler -W error::UserWarning -m unittest "$1"
