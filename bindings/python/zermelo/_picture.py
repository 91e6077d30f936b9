"""Plots and thermographs."""

import os
from collections.abc import Callable, Iterator
from typing import Any

from ._errors import BadInput
from ._request import encode

_FORMATS = ("svg", "png", "pdf")


class Picture:
    """A plot or a thermograph. It shows itself in a notebook."""

    data: bytes
    """The bytes of its file."""
    format: str
    """"svg", unless `output` named a PNG or a PDF file."""

    def __init__(self, draw: Callable[[dict[str, Any]], object], options: dict[str, Any],
                 keyword: str = "output") -> None:
        """`draw` writes the file that the options name under `keyword`."""
        import tempfile  # it would add a quarter to the time of `import zermelo`
        self._draw, self._keyword = draw, keyword
        self._options = {name: [*value] if isinstance(value, Iterator) else value
                         for name, value in options.items()}  # `save` reads them again
        with tempfile.TemporaryDirectory() as folder:
            path = options.get(keyword) or os.path.join(folder, "picture.svg")
            self.format = self._write(keyword, path, {})
            with open(path, "rb") as file:
                self.data = file.read()

    def _write(self, name: str, path: Any, options: dict[str, Any]) -> str:
        ending = os.path.splitext(encode(name, path))[1].decode(errors="replace")[1:].lower()
        if ending not in _FORMATS:
            raise BadInput(f"{name}={str(path)!r} tells no format: end it in .svg, .png or .pdf")
        self._draw({**self._options, **options, self._keyword: path})
        return ending

    def save(self, path: str | os.PathLike[str], **options: Any) -> None:
        """Draws it again into an SVG, PNG or PDF file, with any further options, such as `title`,
        `size`, or for a PDF `width` and `font_size`."""
        self._write("path", path, options)

    def __repr__(self) -> str:
        return f"<Picture: {self.format.upper()}, {len(self.data):,} bytes>"

    def _repr_svg_(self) -> str | None:
        return self.data.decode() if self.format == "svg" else None

    def _repr_png_(self) -> bytes | None:
        return self.data if self.format == "png" else None

    def _repr_pdf_(self) -> bytes | None:
        return self.data if self.format == "pdf" else None
