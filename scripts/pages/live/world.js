// A world gives values to names, and so to formula trees. operations.js says what each node means.
"use strict";

live.world = (() => {
  const { Unknown, Beyond, NOT_EVALUATED, TOO_CLOSE, TOO_LARGE, work } = live.base;
  const { DOMAINS, TERMS, PROPOSITIONS, known } = live.operations;
  const { UNKNOWN, CLOSE } = live.truth;
  const BLOCK_LENGTHS = 3; // as many as the sampler tries, and as a table gives of a process before it repeats
  const FEW_NUMBERS = 8; // a power of 2
  const SHARE_OF_SIZES = 1 / 20; // small, since the next length of a block may cost many times the last

  /** Turns the page's list of `[op, name, child, ...]` into nodes that know their free names. */
  function trees(list) {
    const nodes = [];
    for (const [op, name, ...children] of list) {
      const args = children.map((child) => nodes[child]);
      const free = new Set(op === "symbol" ? [] : args.flatMap((arg) => arg.free));
      const hasSupremum = op === "sup" || op === "inf" || args.some((arg) => arg.hasSupremum);
      const sizes = new Set(op === "maps" ? free : args.flatMap((arg) => [...arg.sizes])); // the names that shape a block
      const hasBlocks = op === "maps" || op === "strings" || args.some((arg) => arg.hasBlocks);
      const node = { op, name, args, id: nodes.length, hasSupremum, hasBlocks, sizes };
      if (op === "symbol") [args[0], ...args.slice(1).map((index) => index.args[0])].forEach((domain) => domain.free.forEach((each) => free.add(each)));
      if (op === "var" || op === "symbol") free.add(node);
      if (args[0]?.op === "bind") args[0].args.forEach((index) => free.delete(index));
      nodes.push(Object.assign(node, { free: [...free] }));
    }
    return nodes;
  }

  /** A map from nodes, by their ids. */
  class ByNode {
    values = [];

    get({ id }) {
      return this.values[id];
    }

    set({ id }, value) {
      while (this.values.length < id) this.values.push(undefined); // an array with long gaps becomes a hash table
      this.values[id] = value;
    }
  }

  /** A map that holds no `undefined`. Millions are made, most for a key or two, and a Map is dear to make and to ask. */
  class Memory {
    numbered = null; // under small integers
    first = null; // under the first two objects
    firstValue = null;
    second = null;
    secondValue = null;
    rest = null;

    get(key) {
      if (typeof key === "object") {
        if (key === this.first) return this.firstValue;
        if (key === this.second) return this.secondValue;
      }
      return this.rest?.get(key);
    }

    set(key, value) {
      if (typeof key !== "object" || this.second) (this.rest ??= new Map()).set(key, value);
      else if (this.first) [this.second, this.secondValue] = [key, value];
      else [this.first, this.firstValue] = [key, value];
      return value;
    }

    branch(key) {
      return this.get(key) ?? this.set(key, new Memory());
    }

    /** The same for a plain number. */
    branchAt(number) {
      const place = number & (FEW_NUMBERS - 1);
      return place === number ? ((this.numbered ??= Array(FEW_NUMBERS))[place] ??= new Memory()) : this.branch(number);
    }
  }

  const NOTHING = Symbol("undefined, as it is remembered");
  const termOf = (tree, world) => known(TERMS.get(tree.op))(tree, world);
  const truthOf = (tree, world) => known(PROPOSITIONS.get(tree.op))(tree, world);
  const isTable = (index) => index.op === "symbol" && !live.functions.isPmf(index);

  class World {
    numbers = new ByNode(); // a Real for each var
    functions = new ByNode(); // for each symbol, a function from a list of Reals to a Real
    bends = new Map(); // for each curve, its coefficients of t² and of |t − k|
    letters = new Map(); // a list of Reals for each alphabet
    points = []; // the reader's own real numbers, at which quantifiers are tried too
    own = []; // [symbol, function] for each pmf that is worth trying
    bound = []; // the names that are bound just now
    maps = new live.maps.Maps();
    memory = new Memory();
    serial = 0;

    members(domain) {
      const listed = () => known(DOMAINS.get(domain.op)).members(domain, this);
      return domain.hasBlocks && domain.op !== "range" ? this.remembered(domain, listed) : listed();
    }

    /** Whether `members` gives all of a domain. */
    isComplete(domain) {
      return domain.op === "maps" ? domain.args.every((part) => this.isComplete(part)) : Boolean(DOMAINS.get(domain.op)?.finite);
    }

    isContinuous(domain) {
      return Boolean(DOMAINS.get(domain.op)?.continuous);
    }

    contains(domain, value) {
      const { contains } = known(DOMAINS.get(domain.op));
      return value.isFinite && contains(value, domain, this);
    }

    at(variable, value, compute) {
      const before = this.numbers.get(variable);
      this.numbers.set(variable, value);
      this.bound.push(variable);
      try {
        return compute();
      } finally {
        this.numbers.set(variable, before);
        this.bound.pop();
      }
    }

    /** As `at`, for functions. Each gets a number, which remembers whatever depends on it and is dropped with it. */
    given(symbols, tables, compute, place = 0) {
      if (place === symbols.length) return compute();
      const symbol = symbols[place];
      const table = tables[place];
      const before = this.functions.get(symbol);
      this.functions.set(symbol, table);
      try {
        table.number ??= live.reals.integer(++this.serial);
        table.number.memory ??= new Memory();
        return this.at(symbol, table.number, () => this.given(symbols, tables, compute, place + 1));
      } finally {
        this.functions.set(symbol, before);
      }
    }

    /** Visits values of the indices until `visit` returns true. Says whether that happened or none was left out.
     * An index with no end is given up once it has had this `share` of the work that is left, if that is not 0. */
    search(indices, visit, share, lengths) {
      work.spend(1);
      if (!indices.length) return { stopped: Boolean(visit()), complete: true };
      const count = isTable(indices[0]) ? [...indices, { op: "" }].findIndex((index) => !isTable(index)) : 1;
      const found = { stopped: false, complete: true };
      const rest = indices.slice(count);
      const inner = () => {
        const { stopped, complete } = this.search(rest, visit, share, lengths);
        found.complete &&= complete;
        return (found.stopped = stopped);
      };
      if (indices[0].op === "symbol") {
        const complete = live.functions.each(indices.slice(0, count), this, inner);
        return { stopped: found.stopped, complete: complete && found.complete };
      }
      const complete = this.isComplete(indices[0].args[0]);
      const isShort = complete || !share ? () => false : work.share(share);
      const members = this.members(indices[0].args[0]);
      const isLength = !complete && lengths?.has(indices[0]) && members.every((member) => member.isPoint && !member.table);
      (isLength ? members.filter(({ low }) => low >= 0).slice(0, BLOCK_LENGTHS) : members).some((member) => isShort() || this.at(indices[0], member, inner));
      return { stopped: found.stopped, complete: complete && found.complete };
    }

    /** What `compute` gives for the values of a binder's indices that are tried, until one `settles` the matter. */
    tried(binder, compute, settles) {
      const isDear = binder.hasBlocks || binder.args[0].args.some(({ op }) => op === "symbol");
      return this.reached(binder.args[0].args, () => compute(binder.args.at(-1)), settles, isDear ? SHARE_OF_SIZES : 0, binder.op === "all" ? binder.sizes : undefined);
    }

    /** As `tried`. A value that reaches past the end of a sequence is one that was not tried. */
    reached(indices, compute, settles, share, lengths) {
      const found = [];
      let beyond = null;
      const visit = () => {
        try {
          found.push(compute());
        } catch (error) {
          if (!(error instanceof Beyond)) throw error;
          beyond = error;
          return false;
        }
        return settles?.(found.at(-1));
      };
      const { stopped, complete } = this.search(indices, visit, share, lengths);
      if (beyond && !found.length) throw beyond;
      return { found, complete: stopped || (complete && !beyond) };
    }

    /** What `compute` gives for each value of the indices. */
    each(indices, compute) {
      const found = [];
      this.search(indices, () => void found.push(compute()), 0);
      return found;
    }

    /** Whether `over` reaches every value of a binder's indices. */
    isFinite(binder) {
      return binder.args[0]?.op === "bind" && binder.args[0].args.every((index) => index.op === "var" && this.isComplete(index.args[0]));
    }

    over(binder, compute) {
      return this.each(binder.args[0].args, () => compute(binder.args.at(-1)));
    }

    /** As `over`, where a few values of the indices would not do: in a sum, say. */
    overAll(binder, compute) {
      if (!this.isFinite(binder)) throw new Unknown(NOT_EVALUATED);
      return this.over(binder, compute);
    }

    /** The values in a tuple, with runs and inner tuples opened. They are added to `found`. */
    items(tree, found = []) {
      if (tree.op === "tuple") this.itemsOfEach(tree.args, found);
      else if (tree.op === "run") this.overAll(tree, (item) => this.items(item, found));
      else found.push(this.value(tree));
      return found;
    }

    itemsOfEach(parts, found, first = 0) {
      for (let k = first; k < parts.length; k++) this.items(parts[k], found);
      return found;
    }

    /** What is remembered under the present values of these names. `memory` is a tree that branches on each in turn. */
    memoryUnder(names) {
      let memory = this.memory;
      for (let k = 0; k < names.length; k++) {
        const value = this.numbers.get(names[k]);
        // A point goes by its value, as `key` has it, without the cost of a string.
        memory = value?.memory ? value.memory.branch(memory) : value?.isPoint ? memory.branchAt(value.low) : memory.branch(value);
      }
      return memory;
    }

    /** `compute(subject, this)`, once for each choice of values for `names`. */
    remembered(subject, compute, names = subject.free) {
      const memory = this.memoryUnder(names);
      let found = memory.get(subject);
      if (found !== undefined) return found === NOTHING ? undefined : found;
      found = compute(subject, this);
      memory.set(subject, found === undefined ? NOTHING : found);
      return found;
    }

    /** A term's value, a Real. Throws Unknown if it cannot be had. */
    value(tree) {
      work.spend(1);
      return tree.op === "var" ? known(this.numbers.get(tree)) : this.remembered(tree, termOf);
    }

    /** A proposition's truth. Throws Unknown only if it is too large. */
    truth(tree) {
      work.spend(1);
      try {
        return this.remembered(tree, truthOf);
      } catch (error) {
        if (!(error instanceof Unknown) || error.message === TOO_LARGE) throw error;
        return error.message === TOO_CLOSE && !tree.hasSupremum ? CLOSE : UNKNOWN;
      }
    }
  }

  return { World, trees };
})();
