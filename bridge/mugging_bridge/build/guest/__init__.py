"""Code that runs inside Pyodide. The host reads these files and never imports them."""
