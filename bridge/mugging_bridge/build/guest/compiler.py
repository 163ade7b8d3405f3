"""Compiles Python sources with the interpreter that will run them."""

import marshal
from importlib.util import MAGIC_NUMBER
from zipfile import ZipFile


def compile_zip(sources: str, bytecode: str) -> None:
    """Write a zip that has a .pyc for each .py in another."""
    header = MAGIC_NUMBER.ljust(16, b"\0")
    with ZipFile(sources) as source, ZipFile(bytecode, "w") as target:
        for name in source.namelist():
            code = compile(source.read(name), name, "exec", dont_inherit=True, optimize=2)
            target.writestr(f"{name}c", header + marshal.dumps(code))
