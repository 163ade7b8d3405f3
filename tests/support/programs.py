"""Finds the programs that some tests need."""

import os
import shutil

import pytest


def find_program(variable, *names):
    """The program that this environment variable names, or else the first of these on the PATH, or None."""
    named = os.environ.get(variable)
    return next(filter(None, map(shutil.which, [named] if named else names)), None)


def lacking(program, command, variable):
    """Skip the test for want of a program. In CI nothing may skip, so there it fails."""
    stop = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
    stop(f"{program} was not found: put `{command}` on the PATH, or name it in {variable}.")
