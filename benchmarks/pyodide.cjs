// Runs one job of solver.py in the static site's Python: node pyodide.cjs CLONE CODE
const path = require("node:path");
const { loadPyodide } = require(path.resolve("node_modules/pyodide"));
const [clone, code] = process.argv.slice(2);

loadPyodide().then((pyodide) => {
  pyodide.mountNodeFS("/libraries", path.resolve("libraries"));
  pyodide.mountNodeFS("/clone", clone);
  // Pyodide's own process_time is the clock on the wall.
  pyodide.globals.set("cpu_seconds", () => {
    const { user, system } = process.cpuUsage();
    return (user + system) / 1e6;
  });
  pyodide.runPython(`
import sys, time
sys.path[:0] = ["/clone", "/libraries"]
sys.dont_write_bytecode, time.process_time = True, cpu_seconds
`);
  const found = pyodide.runPython(`${code}\nfound`).toJs();
  console.log(JSON.stringify([...found, pyodide._module.HEAP8.length / 1e6]));
});
