// node start.mjs PYODIDE PROGRAM FOLDER runs a Python program in Pyodide, with the folder as its working directory.
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const [module, program, folder] = process.argv.slice(2);
try {
  const pyodide = await (await import(pathToFileURL(module).href)).loadPyodide();
  pyodide.mountNodeFS("/folder", folder);
  pyodide.FS.chdir("/folder");
  pyodide.runPython(readFileSync(program, "utf8"));
} catch (error) {
  console.error(error.message); // Node would quote a minified line of a megabyte
  process.exitCode = 1;
}
