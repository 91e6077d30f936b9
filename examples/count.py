"""Asks Zermelo through ctypes. Outside the system's folders, set LD_LIBRARY_PATH to the library's.

    python3 count.py
"""

import ctypes
import json
from typing import Any

zm = ctypes.CDLL("libzermelo.so.1")
zm.zm_new.restype = ctypes.c_void_p
zm.zm_free.argtypes = zm.zm_answer.argtypes = zm.zm_error.argtypes = [ctypes.c_void_p]
zm.zm_answer.restype = zm.zm_error.restype = ctypes.c_char_p
zm.zm_ask.argtypes = [ctypes.c_void_p, ctypes.c_char_p]
ZM_BAD_INPUT, ZM_LIMIT = 2, 3


def ask(question: str) -> Any:
    """The answer's JSON object."""
    solver = zm.zm_new()
    if not solver:
        raise MemoryError
    try:
        if zm.zm_ask(solver, f"{question} --json".encode()) in (ZM_BAD_INPUT, ZM_LIMIT):
            raise RuntimeError(zm.zm_error(solver).decode())
        return json.loads(zm.zm_answer(solver))
    finally:
        zm.zm_free(solver)


if __name__ == "__main__":
    print(ask("count paper-strip n=1..1e6")["count"])
