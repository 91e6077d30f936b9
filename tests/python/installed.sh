# shellcheck shell=bash
# What the tests of the two ways to install share.
# shellcheck source=tests/python/package.sh
source "$ZERMELO_ROOT/tests/python/package.sh"

[ -z "$ZERMELO_SANITIZE" ] || skip "a sanitized package needs its runtime in every client"
PATH=${PATH#*:}
unset PYTHONPATH
export PIP_CONFIG_FILE=/dev/null PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1
"$python" -m venv --without-pip bare

# install WHAT: into the bare environment, which has not even pip.
install() { exits 0 "$python" -m pip --python bare/bin/python install --no-index "$1"; }

check_environment() {
    prints 852938 bare/bin/zermelo count paper-strip n=1..1e6
    exits 0 bare/bin/zermelo solve wythoff x=3 y=5 --certificate wythoff.cert
    exits 0 bare/bin/zermelo-verify wythoff.cert
    exits 2 bare/bin/python -m zermelo solve dott
    exits 0 bare/bin/zermelo games wythoff
    contains out "$(realpath bare)/lib/"
    exits 0 bare/bin/python - <<'END'
import importlib.metadata, importlib.resources, importlib.util
import zermelo

assert not importlib.util.find_spec("numpy")
assert importlib.metadata.version("zermelo") == zermelo.__version__
assert importlib.resources.files(zermelo).joinpath("py.typed").is_file()
assert zermelo.rules(lambda n: range(n)).table(n=range(4), fields=["nim"])["nim"] == [0, 1, 2, 3]
assert zermelo.game("wythoff").solve(x=3, y=5).winner == "second"
assert zermelo.game("0.77").count(n=range(1, 101), copies=100) > 10**199
assert zermelo.Value("^") + zermelo.Value("^") == zermelo.Value("{0|^*}")
assert zermelo.game("grundy").plot(n=range(99), output="plot.png").data.startswith(b"\x89PNG")
with open("triangle.dot", "w") as file:
    file.write("graph { a -- b -- c -- a }")
assert zermelo.cops("triangle.dot")["cops"] == [1]
END
}
