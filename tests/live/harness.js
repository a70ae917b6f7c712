// Runs the panels' evaluator in Node, with no page. The arguments are its scripts.
// Each line of input is `{ task, panels }` as JSON, and gets a line in answer.
"use strict";
const { readFileSync } = require("node:fs");
const { createInterface } = require("node:readline");
const { runInThisContext } = require("node:vm");

for (const path of process.argv.slice(2)) runInThisContext(readFileSync(path, "utf8"), { filename: path });
const live = runInThisContext("live");
const { rationals: Q, reals: R, exact: { ZERO }, truth: { TRUE }, state: { modelOf }, keeping: { readingOf }, verdicts: { judge, summary } } = live;

function run(model, state) {
  const reading = readingOf(model, new Map(Object.entries(state)));
  return reading.refused ? { reading } : { reading, verdicts: judge(reading) };
}

/** What the panel would show. */
function shown(model, state) {
  const { reading, verdicts } = run(model, state);
  if (!verdicts) return { status: reading.refused.message, steps_taken: live.base.work.spent };
  const { text, fails } = summary(reading, verdicts, (place) => `(${place})`);
  const words = ({ shown, note }) => [...shown.map((each) => `${each.figures} ${each.remark}`.trim()), note].filter(Boolean).join("; ");
  const bounds = ({ instances }) => instances.flatMap(({ values }) => values.map(({ low, high }) => [String(low), String(high)]));
  return { ...verdicts, status: text, fails, steps_taken: live.base.work.spent, lines: verdicts.lines.map(words), bounds: verdicts.lines.map(bounds) };
}

/** The keys of a state whose numbers can move by a little. */
function movable(model, state) {
  const kinds = new Map(model.fields.map((field) => [field.key, field]));
  return Object.keys(state).filter((key) => ["real", "nonneg", "positive"].includes(kinds.get(key.split(".")[0]).values?.op));
}

/** For each step, a preset is nudged in one entry, and then in all of them, each up or down. */
function* nudges(model, state, decimals) {
  const keys = movable(model, state);
  let seed = 1;
  const random = (count) => (seed = (seed * 48271) % 2147483647) % count;
  for (const places of keys.length ? decimals : []) {
    for (const chosen of [[keys[random(keys.length)]], keys]) {
      const moved = chosen.map((key) => {
        const value = Q.parse(state[key]);
        const steps = value.n === 0n ? 1 - (chosen.length > 1 ? random(2) : 0) : [1, -1, 2][random(3)];
        return [key, Q.text(Q.add(value, Q.of(BigInt(steps), 10n ** BigInt(places))))];
      });
      yield { ...state, ...Object.fromEntries(moved) };
    }
  }
}

const TASKS = {
  show: (model, states) => states.map((state) => shown(model, state)),

  sweep(model, states, places = [3, 4, 5, 6, 7, 8, 9, 10, 11, 12]) {
    const found = { tried: 0, met: 0, failures: [] };
    for (const state of states.flatMap((preset) => [...Q.work.unmetered(() => [...nudges(model, preset, places)])])) {
      const { reading, verdicts } = run(model, state);
      found.tried++;
      if (!verdicts || reading.broken.length || verdicts.doubtful.length) continue;
      found.met++;
      const rows = [...verdicts.steps, ...verdicts.clauses];
      if (rows.length) found.failures.push({ state, rows });
    }
    return found;
  },

  /** The first preset as it opens, and then with `changes` made and, if `seed` is not 0, every weight and map drawn afresh. */
  edit(model, edits) {
    if (!model.keepable.needless.length) return [];
    return edits.map(({ seed, ...changes }) => {
      const random = (count) => (seed = (seed * 48271) % 2147483647) % count;
      const opened = live.switching.opening(model, model.presets[0]);
      const state = new Map([...(opened.has("keep") ? opened : live.switching.keeping(model, opened).state), ...Object.entries(changes)]);
      const { axes, computed } = readingOf(model, state, true);
      for (const [field, columns] of seed ? axes : []) {
        const letters = field.kind === "table" && field.key.startsWith("law-") && field.values.op === "alphabet" && Number(state.get(`size-${field.values.name}`));
        for (const key of live.base.product(columns.map(({ members }) => members)).map((cell) => live.state.keyOf(field, cell))) {
          if (!computed.has(key) && (letters || field.kind === "pmf")) state.set(key, String(1 + random(letters || 9)));
        }
      }
      const freed = live.switching.freeing(model, state);
      return { ...shown(model, Object.fromEntries(state)), opensKept: opened.has("keep"), tables: [...axes.keys()].map(({ name }) => name), freed: Object.fromEntries(freed) };
    });
  },

  quickSweep: (model, states) => TASKS.sweep(model, states, [3, 9, 12]),

  /** Multiplies the right side of each equation by 1 + 1e-9, and says which then fail. A side of 0 hides no error. */
  plant(model, [state]) {
    const { lines } = run(model, state).verdicts;
    let id = model.nodes.length;
    const node = (op, name, ...args) => ({ op, name, args, id: id++, free: args.flatMap((arg) => arg.free) });
    const planted = model.rows.flatMap((row, place) => {
      const isTelling = ({ values: [value], arises }) => arises === TRUE && value?.isFinite && !(R.signs(value) & ZERO);
      if (row.kind === "assume" || String(row.relations) !== "eq" || !lines[place].instances.some(isTelling)) return [];
      if (lines[place].shown.some(({ figures }) => /at (least|most)/.test(figures))) return []; // a supremum is only bounded
      const terms = [row.terms[0], node("mul", "", row.terms[1], node("num", "1.000000001"))];
      model.rows[place] = { ...row, terms, claim: node("eq", "", ...terms) };
      return [place];
    });
    const { steps, clauses } = run(model, state).verdicts;
    return { planted, red: [...steps, ...clauses] };
  },
};

function answer({ task, panels }) {
  try {
    const results = Object.entries(panels).map(([name, { model, states }]) => [name, TASKS[task](modelOf(model), states)]);
    return { results: Object.fromEntries(results) };
  } catch (error) {
    return { failure: String(error?.stack ?? error) };
  }
}

createInterface({ input: process.stdin }).on("line", (line) => console.log(JSON.stringify(answer(JSON.parse(line)))));
