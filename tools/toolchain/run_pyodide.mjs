// Runs Python under Node in the Pyodide that the page ships. See node.py.
import { text } from "node:stream/consumers";
import { pathToFileURL } from "node:url";

const { pyodide, stdlib, mounts, code } = JSON.parse(await text(process.stdin));
const { loadPyodide } = await import(pathToFileURL(pyodide));
// Bytecode made here is the same each time, and has line numbers but no columns.
const env = { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" };
const python = await loadPyodide({ stdLibURL: stdlib ?? undefined, env });
for (const [inside, outside] of Object.entries(mounts)) python.mountNodeFS(inside, outside);
try {
  await python.runPythonAsync(`import sys; sys.dont_write_bytecode = True\n${code}`);
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
