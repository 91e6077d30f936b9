"""Copies the shared libraries that the package needs into it, with their licences.

It does what auditwheel does, which Debian 12 lacks, and also finds the libraries that are loaded on
demand. A copy of libNAME is called zermelo-libNAME, so that it never stands in for the system's in
another package. src/os/shared_library.c knows that name.
"""

import re
import shutil
import subprocess
from pathlib import Path

PREFIX = "zermelo-"
LIBRARY = re.compile(rb"(?<=\0)lib[\w.+-]+\.so(?:\.\d+)+(?=\0)")
COMMON_LICENCE = re.compile(r"/usr/share/common-licenses/[\w.+-]*\w")
# Every manylinux system has these.
OF_THE_SYSTEM = re.compile(r"(ld-linux.*|lib(c|m|dl|rt|pthread|gcc_s|stdc\+\+))\.so")
# With LAPACK, GLPK and ICU, igraph takes 50 MB, and it only reads GML, as networkx does too.
LEFT_OUT = re.compile(r"libigraph\.")


def output(*command: str | Path) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def needed(binary: Path) -> list[str]:
    return [name for name in output("patchelf", "--print-needed", binary).split()
            if not OF_THE_SYSTEM.match(name)]


def find_libraries(binaries: list[Path]) -> dict[str, Path]:
    """All that the binaries name, to link or to load, and all that those need in turn."""
    waiting = [name.decode() for file in binaries for name in LIBRARY.findall(file.read_bytes())]
    found: dict[str, Path] = {}
    for name in waiting:
        if name in found or OF_THE_SYSTEM.match(name) or LEFT_OUT.match(name):
            continue
        path = Path(output("cc", f"-print-file-name={name}").strip())
        if not path.is_absolute():
            raise SystemExit(f"The wheel needs {name}, which is missing: run scripts/setup wheel")
        found[name] = path.resolve()
        waiting += needed(path)
    return found


def copy_licences(libraries: dict[str, Path], folder: Path) -> None:
    """Debian keeps each package's notices in one file, which refers to the common licences."""
    folder.mkdir(parents=True)
    lines = ["The wheel carries these libraries from Debian, changed only in the names and the "
             "search paths\nthat the loader reads. 'apt-get source SOURCE=VERSION' fetches the "
             "source of each. You may\nreplace any of them in zermelo/_lib.\n"]
    for name, path in sorted(libraries.items()):
        # With /lib merged into /usr, dpkg may know either path.
        owner = output("dpkg-query", "--search", f"*/{path.parent.name}/{path.name}").split(": ")[0]
        source = output("dpkg-query", "--show", "-f", "${source:Package}=${source:Version}", owner)
        package = owner.partition(":")[0]
        notice = Path(shutil.copy(f"/usr/share/doc/{package}/copyright", folder / f"{package}.txt"))
        for licence in COMMON_LICENCE.findall(notice.read_text("utf-8")):
            if Path(licence).exists():
                shutil.copy(licence, folder)
        lines.append(f"{PREFIX}{name}: from {source}, under the terms in {notice.name}")
    (folder / "README.txt").write_text("\n".join(lines) + "\n")


def bundle(folder: Path, licences: Path) -> tuple[int, int]:
    """Makes the binaries in the folder use copies beside them. Gives the glibc that they need."""
    binaries = [file for file in sorted(folder.iterdir()) if file.read_bytes()[:4] == b"\x7fELF"]
    subprocess.run(["strip", *binaries], check=True)
    libraries = find_libraries(binaries)
    copy_licences(libraries, licences)
    for name, path in libraries.items():
        binaries.append(Path(shutil.copyfile(path, folder / f"{PREFIX}{name}")))
        output("patchelf", "--set-soname", PREFIX + name, binaries[-1])
    for binary in binaries:
        if renamings := [word for name in needed(binary)
                         for word in ("--replace-needed", name, PREFIX + name)]:
            output("patchelf", *renamings, binary)
            output("patchelf", "--set-rpath", "$ORIGIN", binary)
    versions = re.findall(r"\bGLIBC_(\d+)\.(\d+)", output("readelf", "--version-info", *binaries))
    return max((int(major), int(minor)) for major, minor in versions)
