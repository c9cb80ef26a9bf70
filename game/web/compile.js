// Compiles a zip of Python sources with the runtime's own Python, whose bytecode no other makes.
// Usage: deno run compile.js RUNTIME_FOLDER SOURCES.zip OUT.zip
import { createRequire } from "node:module";
import { pathToFileURL } from "node:url";

const [runtime, sources, target] = Deno.args;
const { loadPyodide } = await import(pathToFileURL(`${runtime}/pyodide.mjs`));
// This file expects what a CommonJS module has, and outside a package Deno gives it none of that.
Object.assign(globalThis, { require: createRequire(import.meta.url), __dirname: runtime });
await import(pathToFileURL(`${runtime}/pyodide.asm.js`));
// Tracebacks keep their lines. Columns are a sixth of the download, and no source is there to mark.
const env = { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" };
const pyodide = await loadPyodide({ indexURL: runtime, env });
pyodide.FS.writeFile("sources.zip", Deno.readFileSync(sources));
pyodide.runPython(`
import importlib.util, marshal, zipfile

with zipfile.ZipFile("sources.zip") as sources, zipfile.ZipFile("out.zip", "w") as out:
    for name in sources.namelist():
        # Pyodide reads its own docstrings as it starts; nothing else needs them.
        optimize = 0 if name.startswith(("_pyodide/", "pyodide/")) else 2
        code = compile(sources.read(name), name, "exec", optimize=optimize, dont_inherit=True)
        out.writestr(name + "c", importlib.util.MAGIC_NUMBER + bytes(12) + marshal.dumps(code))
`);
Deno.writeFileSync(target, pyodide.FS.readFile("out.zip"));
