// The functions that a quantifier or a supremum tries, and those that a proof only shows to exist.
"use strict";

live.functions = (() => {
  const { Unknown, NOT_EVALUATED, product, work } = live.base;
  const R = live.reals;
  const MOST_TRIES = 2000;
  const WEIGHTS = [[1], [1, 0, 0], [0, 1, 0], [0, 0, 1], [3, 1, 2], [1, 4, 2], [1, 2, 7], [9, 1, 1]];
  const FINEST = 2 ** 10; // a climb moves mass in steps down to about one part in this many

  const domainsOf = ({ args: [values, ...parameters] }) => [values, ...parameters.map((parameter) => parameter.args[0])];
  const isPmf = (symbol) => symbol.args[0].op === "pmf";
  const cellOf = (values, world) => values.reduce((cell, value, k) => (k ? `${cell},` : "") + world.maps.canonical(value).key, "");

  /**
   * Calls `visit` with each way of giving values to some functions, until it returns true. An entry is chosen only
   * when it is read, so those that do not matter are never varied. Says whether no way was left out.
   */
  function eachTable(symbols, world, visit) {
    const options = symbols.map((symbol) => world.members(symbol.args[0]));
    const hasCells = (symbol) => domainsOf(symbol).slice(1).every((domain) => world.members(domain).length);
    if (symbols.some((symbol, k) => !options[k].length && hasCells(symbol))) return true;
    const isShort = work.share();
    const trail = []; // the entries that have been read, in order: which value each has, and of how many
    const entries = symbols.map(() => new Map()); // for each function, the same by cell
    const entryAt = (k, cell) => {
      const entry = entries[k].get(cell) ?? { choice: 0, count: options[k].length, isRead: false };
      if (!entry.isRead) {
        entries[k].set(cell, Object.assign(entry, { choice: 0, isRead: true }));
        trail.push(entry);
      }
      return entry;
    };
    for (let tries = 0; tries < MOST_TRIES && !isShort(); tries++) {
      const tables = symbols.map((_, k) => (values) => {
        if (values.some((value) => value.isNone) || !options[k].length) return R.NONE;
        return options[k][entryAt(k, cellOf(values, world)).choice];
      });
      if (world.given(symbols, tables, () => visit(tables))) return true;
      while (trail.length && ++trail.at(-1).choice === trail.at(-1).count) trail.pop().isRead = false;
      if (!trail.length) return symbols.every((symbol) => world.isComplete(symbol.args[0]));
    }
    return false;
  }

  /** The cells of a pmf's table: a list for each condition. */
  function rowsOf(symbol, world) {
    const [values, ...domains] = domainsOf(symbol);
    if (!domains.every((domain) => world.isComplete(domain))) throw new Unknown(NOT_EVALUATED);
    const axes = domains.map((domain) => world.members(domain));
    work.spend(axes.reduce((cells, axis) => cells * axis.length, 1));
    const summed = Number(values.name);
    return product(axes.slice(summed)).map((given) => product(axes.slice(0, summed)).map((cell) => cellOf([...cell, ...given], world)));
  }

  /** The pmf with these integer weights, which it remembers. */
  function pmfOf(rows, weights, world) {
    const masses = new Map(rows.flatMap((cells, row) => {
      const total = R.integer(weights[row].reduce((a, b) => a + b, 0));
      work.spend(cells.length);
      return cells.map((cell, k) => [cell, R.div(R.integer(weights[row][k]), total)]);
    }));
    return Object.assign((values) => masses.get(cellOf(values, world)) ?? R.NONE, { weights });
  }

  const leastWeight = (symbol) => Number(symbol.args[0].args[0].op === "positive");

  /** The pmfs that are tried: the reader's own of the same kind, those that a climb has found, and a few plain ones. */
  function pmfs(symbol, world) {
    const rows = rowsOf(symbol, world);
    if (rows.some((cells) => !cells.length)) return [];
    const plain = WEIGHTS.map((pattern) => rows.map((cells, row) => {
      const weights = cells.map((_, k) => FINEST * pattern[(k + row) % pattern.length] + leastWeight(symbol));
      return weights.some(Boolean) ? weights : weights.fill(FINEST);
    }));
    const kind = domainsOf(symbol);
    const isAlike = (other) => other.args.length === kind.length && domainsOf(other).every((domain, k) => domain === kind[k]);
    const own = kind.some((domain) => domain.free.some((name) => world.bound.includes(name))) ? [] : world.own.filter(([other]) => isAlike(other));
    return [...own.map(([, table]) => table), ...plain.map((weights) => pmfOf(rows, weights, world))];
  }

  /** As `eachTable`, for pmfs too. */
  function each(symbols, world, visit) {
    if (symbols.some((symbol) => domainsOf(symbol).slice(1).some((domain) => world.isContinuous(domain)))) throw new Unknown(NOT_EVALUATED);
    if (!isPmf(symbols[0])) return eachTable(symbols, world, visit);
    const isLone = rowsOf(symbols[0], world).every((cells) => cells.length <= 1);
    const isShort = work.share();
    let stopped = false;
    pmfs(symbols[0], world).some((table) => (stopped = world.given(symbols, [table], () => visit([table]))) || isShort());
    return stopped || isLone;
  }

  /** Moves mass between letters while that raises `height`, which is a plain number. */
  function climb(symbol, start, world, height) {
    const rows = rowsOf(symbol, world);
    const isShort = work.share();
    const heightOf = (table) => world.given([symbol], [table], height);
    let [best, top] = [start, heightOf(start)];
    for (let step = FINEST / 2; step >= 1 && !isShort(); ) {
      const before = best;
      for (const [row, cells] of rows.entries()) {
        for (const [from, to] of product([[...cells.keys()], [...cells.keys()]])) {
          if (from === to || best.weights[row][from] < step + leastWeight(symbol) || isShort()) continue;
          const weights = best.weights.map((list) => [...list]);
          weights[row][from] -= step;
          weights[row][to] += step;
          const table = pmfOf(rows, weights, world);
          const found = heightOf(table);
          if (found > top + 1e-12) [best, top] = [table, found];
        }
      }
      if (best === before) step /= 2;
    }
    if (!domainsOf(symbol).some((domain) => domain.free.some((name) => world.bound.includes(name)))) world.own.push([symbol, best]);
  }

  return { each, climb, isPmf };
})();
