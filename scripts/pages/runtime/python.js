// The page's side of Python: one worker, started on first use, that does one task at a time.
class Stopped extends Error {}

const python = {
  worker: null,
  interrupt: null,
  compiled: null, // the interpreter's machine code, which holds no state, and would be half the work of starting again

  /** Throws, in words for the reader, if this page cannot start Python. */
  require() {
    if (site.root.protocol === "file:") {
      const command = "python3 -m http.server --bind 127.0.0.1";
      throw new Error(site.say("A browser will not start Python in a page opened from a folder. In the site’s folder, run “{command}”, then open the address that it prints.", { command }));
    }
    if (!globalThis.WebAssembly) throw new Error(site.say("This browser has WebAssembly turned off, and Python needs it."));
  },

  post(task, input, bundles) {
    const paths = Object.keys({ ...VERSIONS, ...globalThis.EDITION?.versions }).filter((path) => path.startsWith("assets/python/"));
    const addresses = Object.fromEntries(paths.map((path) => [path.split("/").pop(), site.address(path)]));
    python.worker ??= new Worker(site.address("assets/runtime/worker.js"), { type: "module" });
    python.worker.onerror = python.end;
    python.worker.postMessage({ task, input, bundles, addresses, compiled: python.compiled });
  },

  /** Ending the worker is the only way to interrupt it without special headers from the host. */
  end() {
    if (!python.worker) return;
    python.worker.onmessage = python.worker.onerror = null;
    python.worker.terminate();
    python.worker = python.interrupt = null;
  },

  /** The task's result. `listen` hears every other message from the worker. A task that is running is stopped. */
  run(task, input, bundles, listen) {
    python.require();
    python.stop();
    python.post(task, input, bundles);
    return new Promise((resolve, reject) => {
      const fail = (error) => {
        python.end();
        reject(error);
      };
      python.interrupt = () => fail(new Stopped(site.say("Stopped.")));
      python.worker.onerror = () => fail(site.lacking("Python"));
      python.worker.onmessage = ({ data }) => {
        if ("lacking" in data) fail(site.lacking(data.lacking));
        else if ("failure" in data) fail(new Error(site.say("Python could not go on: {failure}", { failure: data.failure })));
        else if ("compiled" in data) python.compiled = data.compiled;
        else if (!data.done) listen(data);
        else {
          python.interrupt = null;
          resolve(data.result);
        }
      };
    });
  },

  stop() {
    python.interrupt?.();
  },

  /** A reader's code may have changed any module, and only a new Python is sure to undo that. It warms up meanwhile. */
  renew() {
    if (!python.worker) return;
    python.stop();
    python.end();
    python.post("warm", {}, []);
  },
};
