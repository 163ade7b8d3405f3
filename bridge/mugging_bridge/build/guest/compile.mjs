// Runs `script.py` in the Pyodide that the current folder holds, to turn sources.zip into bytecode.zip.

import { readFileSync, writeFileSync } from "node:fs";
import { loadPyodide } from "./pyodide.mjs";

try {
  const pyodide = await loadPyodide({ indexURL: process.cwd(), env: { PYTHONHASHSEED: "0" } });
  pyodide.FS.writeFile("sources.zip", readFileSync("sources.zip"));
  pyodide.runPython(readFileSync("script.py", "utf8"));
  pyodide.globals.get("compile_zip")("sources.zip", "bytecode.zip");
  writeFileSync("bytecode.zip", pyodide.FS.readFile("bytecode.zip"));
} catch (error) {
  // Left uncaught, Node would print the megabyte-long line that threw.
  console.error(error.message);
  process.exitCode = 1;
}
