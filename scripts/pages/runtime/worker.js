// Python's own thread. It fetches what a task needs from this site, runs the task, and reports as it goes.
const folder = new URL("../python/", import.meta.url);
const plainFetch = fetch;
const plainInstantiate = WebAssembly.instantiateStreaming;
const downloads = new Map();
const installed = new Set();
const bytes = { loaded: 0, total: 0 };
let addresses, manifest, pyodide, perform, words;
/** @type {WebAssembly.Module} */
let compiled;

/** The page knows what to tell its reader about a file that is `lacking`. */
const lack = (name) => Promise.reject(Object.assign(new Error(name), { lacking: name }));
const imported = (name) => import(addresses[name]).catch(() => lack(name));

async function fetched(name) {
  const response = await plainFetch(addresses[name]).catch(() => null);
  return response?.ok ? response : lack(name);
}

async function downloadCounting(name) {
  bytes.total += manifest.sizes[name];
  const counter = new TransformStream({
    transform(chunk, stream) {
      bytes.loaded += chunk.length;
      postMessage({ bytes });
      stream.enqueue(chunk);
    },
  });
  return new Response((await fetched(name)).body.pipeThrough(counter)).arrayBuffer();
}

/** Stands in for `WebAssembly.instantiateStreaming`. The page keeps the compiled module for its next worker. */
async function instantiate(response, imports) {
  if (!compiled) postMessage({ compiled: (compiled = await WebAssembly.compileStreaming(response)) });
  return { module: compiled, instance: await WebAssembly.instantiate(compiled, imports) };
}

async function start() {
  const modules = await Promise.all(["pyodide.js", "pyodide.asm.js"].map(imported));
  // Pyodide fetches its own two files. It is given those already counted, with a type that no host can get wrong.
  globalThis.fetch = async (url) =>
    new Response(await downloads.get(String(url).split("/").pop()), { headers: { "Content-Type": "application/wasm" } });
  WebAssembly.instantiateStreaming = instantiate;
  pyodide = await modules[0].loadPyodide({
    indexURL: folder.href,
    packageBaseUrl: folder.href,
    lockFileContents: { info: manifest.platform, packages: {} },
    createPyodideModule: modules[1].default,
    stdin: () => null,
    stderr: console.warn,
  });
  globalThis.fetch = plainFetch;
  WebAssembly.instantiateStreaming = plainInstantiate;
  installed.add("pyodide.asm.wasm").add("python_stdlib.zip");
}

async function install(name) {
  const content = await downloads.get(name);
  if (name === "highs.wasm") {
    const { default: loadHighs } = await imported("highs.js");
    const downloaded = URL.createObjectURL(new Blob([content], { type: "application/wasm" }));
    pyodide.registerJsModule("highs", { solver: await loadHighs({ locateFile: () => downloaded }) });
  } else {
    pyodide.unpackArchive(content, "zip", { extractDir: pyodide.runPython("import site; site.getsitepackages()[0]") });
  }
  if (name === "results.zip") globalThis.temml = (await imported("temml.js")).default;
  installed.add(name);
}

async function provide(bundles) {
  const names = [...new Set(bundles.flatMap((bundle) => manifest.bundles[bundle]))].filter((name) => !installed.has(name));
  if (!names.length) return;
  bytes.loaded = bytes.total = 0;
  for (const name of names) downloads.set(name, downloadCounting(name));
  await Promise.all(downloads.values());
  postMessage({ starting: true });
  if (!pyodide) await start();
  for (const name of names) if (!installed.has(name)) await install(name);
  downloads.clear();
  pyodide.runPython("import importlib; importlib.invalidate_caches()");
}

async function run({ task, input, bundles }) {
  manifest ??= await (await fetched("manifest.json")).json();
  await provide(["python", ...bundles]);
  // Only a translated page has these, and only a task that reads proofs needs them.
  if (addresses["words.json"] && installed.has("results.zip")) words ??= await (await fetched("words.json")).json();
  perform ??= pyodide.pyimport("scripts.pages.runtime.browser.tasks").perform;
  const unfetched = Object.keys(manifest.bundles).filter((bundle) => manifest.bundles[bundle].some((name) => !installed.has(name)));
  if (task !== "warm") postMessage({ running: true });
  const tell = (news) => postMessage({ news: JSON.parse(news) });
  const { missing, failure, result } = JSON.parse(perform(JSON.stringify({ task, input, unfetched, words }), tell));
  if (failure) throw new Error(failure);
  return missing ? run({ task, input, bundles: [missing] }) : result;
}

function explained(error) {
  const words = String(error?.message ?? error).trim();
  const overflowed = /call stack|too much recursion/i.test(words);
  return overflowed ? "this is too long or too deeply nested for a browser’s stack. Split it up, or run it on your own machine." : words;
}

// The first task may be one that only warms Python up, and the next must wait for it.
let queue = Promise.resolve();
onmessage = ({ data }) => {
  addresses = data.addresses;
  compiled ??= data.compiled;
  queue = queue.then(async () => {
    const outcome = await run(data).then(
      (result) => ({ done: true, result }),
      (error) => (error?.lacking ? { lacking: error.lacking } : { failure: explained(error) }),
    );
    if (data.task !== "warm") postMessage(outcome);
  });
};

export {};
