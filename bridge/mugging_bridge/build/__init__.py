"""Builds the Foundry module, with Pyodide and the core inside it.

Three steps are cached: downloading Pyodide and pydantic, compiling them, and compiling the core.
A step runs again only if its inputs have changed.
"""
