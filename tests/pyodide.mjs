// Run a Python script under Pyodide: node tests/pyodide.mjs SCRIPT [ARGS...]
//
// First: npm install --prefix .cache/pyodide pyodide
// The script can import knnref. It sees this machine's files under /host and starts in the
// current directory there, so give it relative paths.

import { createRequire } from "node:module";
import path from "node:path";
import { fileURLToPath } from "node:url";

const root = path.dirname(path.dirname(fileURLToPath(import.meta.url)));
const [script, ...args] = process.argv.slice(2);
if (!script) {
  console.error("usage: node tests/pyodide.mjs SCRIPT [ARGS...]");
  process.exit(2);
}

const { loadPyodide } = createRequire(path.join(root, ".cache/pyodide/"))("pyodide");
const pyodide = await loadPyodide();
pyodide.FS.mkdir("/host");
pyodide.FS.mount(pyodide.FS.filesystems.NODEFS, { root: "/" }, "/host");
const inside = (file) => path.join("/host", path.resolve(file));
pyodide.FS.chdir(inside("."));

const run = pyodide.runPython(`
import os, runpy, sys, traceback

def run(root, *argv):
    sys.argv = list(argv)
    sys.path[:0] = [os.path.dirname(argv[0]), root]
    try:
        runpy.run_path(argv[0], run_name="__main__")
    except SystemExit as stop:
        if stop.code is None or isinstance(stop.code, int):
            return int(stop.code or 0)
        print(stop.code, file=sys.stderr)
        return 1
    except Exception:
        traceback.print_exc()
        return 1
    return 0

run
`);
process.exitCode = run(inside(root), inside(script), ...args);
