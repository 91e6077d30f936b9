"""The build backend (PEP 517): CMake builds the package, and this puts it in a wheel.

It needs only Python's own library, so pip can build from a clone with no index to fetch from.
Its settings, as in pip's --config-settings:

    built=FOLDER    take the package from this CMake build of the target python_package
    bundle=yes      carry the shared libraries too, for machines that lack them

CMake also gets any options in the environment variable CMAKE_ARGS.
"""

import base64
import hashlib
import io
import os
import re
import shlex
import shutil
import subprocess
import sysconfig
import tarfile
import tempfile
import tomllib
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from zermelo_bundle import bundle

ROOT = Path(__file__).resolve().parents[3]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
VERSION = re.findall(r"project\(zermelo VERSION (\S+)",
                     (ROOT / "CMakeLists.txt").read_text("utf-8"))[0]
NAME = f"{PROJECT['name']}-{VERSION}"
SOURCES = ["CMakeLists.txt", "README.md", "pyproject.toml", "bindings", "cmake", "docs", "examples",
           "games", "include", "src", "templates", "verifier"]
Settings = dict[str, str] | None


def metadata() -> str:
    return (f"Metadata-Version: 2.1\nName: {PROJECT['name']}\nVersion: {VERSION}\n"
            f"Summary: {PROJECT['description']}\nRequires-Python: {PROJECT['requires-python']}\n"
            "Description-Content-Type: text/markdown\n\n"
            + Path(ROOT, PROJECT["readme"]).read_text("utf-8"))


def compile_package(folder: Path) -> Path:
    headers = Path(sysconfig.get_path("include"))
    if not shutil.which("cmake") or not (headers / "Python.h").exists():
        raise SystemExit("Building Zermelo needs CMake, Python's headers and some libraries: run "
                         "'scripts/setup wheel' in its clone")
    subprocess.run(["cmake", "-S", ROOT, "-B", folder, "-DBUILD_TESTING=OFF",
                    f"-DZERMELO_PYTHON_INCLUDE={headers}",
                    *shlex.split(os.environ.get("CMAKE_ARGS", ""))], check=True)
    jobs = os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL") or str(os.cpu_count() or 1)
    subprocess.run(["cmake", "--build", folder, "--target", "python_package", "--parallel", jobs],
                   check=True)
    return folder


def write_wheel(tree: Path, platform: str, folder: Path) -> str:
    tag, about = f"cp311-abi3-{platform}", tree / f"{NAME}.dist-info"
    about.mkdir(exist_ok=True)
    (about / "METADATA").write_text(metadata(), "utf-8")
    (about / "WHEEL").write_text("Wheel-Version: 1.0\nGenerator: zermelo_backend\n"
                                 f"Root-Is-Purelib: false\nTag: {tag}\n")
    (about / "entry_points.txt").write_text("[console_scripts]\n" + "".join(
        f"{name} = {function}\n" for name, function in PROJECT["scripts"].items()))
    record, name = "", f"{NAME}-{tag}.whl"
    with ZipFile(folder / name, "w", ZIP_DEFLATED, strict_timestamps=False) as wheel:
        for file in sorted(path for path in tree.rglob("*") if path.is_file()):
            inside, data = file.relative_to(tree), file.read_bytes()
            digest = base64.urlsafe_b64encode(hashlib.sha256(data).digest()).rstrip(b"=")
            record += f"{inside},sha256={digest.decode()},{len(data)}\n"
            wheel.write(file, inside)
        wheel.writestr(f"{about.name}/RECORD", f"{record}{about.name}/RECORD,,\n")
    return name


def build_wheel(wheel_directory: str, config_settings: Settings = None,
                metadata_directory: str | None = None) -> str:
    settings = config_settings or {}
    with tempfile.TemporaryDirectory() as scratch:
        built = Path(settings.get("built") or compile_package(Path(scratch, "build")))
        tree = Path(scratch, "wheel")
        shutil.copytree(built / "python", tree, ignore=shutil.ignore_patterns("__pycache__"))
        platform = re.sub(r"[-.]", "_", sysconfig.get_platform())
        if settings.get("bundle") == "yes":
            major, minor = bundle(tree / "zermelo/_lib", tree / f"{NAME}.dist-info/licenses")
            platform = platform.replace("linux", f"manylinux_{major}_{minor}")
        return write_wheel(tree, platform, Path(wheel_directory))


def build_sdist(sdist_directory: str, config_settings: Settings = None) -> str:
    with tarfile.open(Path(sdist_directory, f"{NAME}.tar.gz"), "w:gz") as archive:
        for source in SOURCES:
            archive.add(ROOT / source, f"{NAME}/{source}",
                        filter=lambda entry: None if "__pycache__" in entry.name else entry)
        text, entry = metadata().encode(), tarfile.TarInfo(f"{NAME}/PKG-INFO")
        entry.size = len(text)
        archive.addfile(entry, io.BytesIO(text))
    return f"{NAME}.tar.gz"
