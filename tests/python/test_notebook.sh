#!/usr/bin/env bash
# The notebook runs in Jupyter, its assertions hold, and tables and pictures show themselves.
# shellcheck source=tests/python/package.sh
source "$ZERMELO_ROOT/tests/python/package.sh"

[ -z "$ZERMELO_SANITIZE" ] || skip "Jupyter's own libraries are no concern of a sanitizer's"
mkdir -p kernels/python3
printf '{"argv": ["%s", "-m", "ipykernel_launcher", "-f", "{connection_file}"],
         "display_name": "Python", "language": "python"}' "$python" >kernels/python3/kernel.json
export JUPYTER_PATH=$scratch JUPYTER_RUNTIME_DIR=$scratch IPYTHONDIR=$scratch
export PYDEVD_DISABLE_FILE_VALIDATION=1

with_package - "$ZERMELO_ROOT/examples/published.ipynb" <<'END'
import sys
import nbclient
import nbformat

notebook = nbformat.read(sys.argv[1], as_version=4)
nbformat.validate(notebook)
nbclient.NotebookClient(notebook, startup_timeout=600).execute()
shown = {kind for cell in notebook.cells for output in cell.get("outputs", [])
         for kind in output.get("data", [])}
assert {"text/html", "image/svg+xml"} <= shown, shown
END
