// What each node of the formula tree means, by the conventions of reference_impl/proofs/tree.py.
//
// To teach the panels a new node, add an entry to one of the three tables. A node that is in none is "not evaluated".
"use strict";

live.operations = (() => {
  const { Unknown, NOT_EVALUATED, TOO_CLOSE, TOO_LARGE, span, product, work } = live.base;
  const { NO_VALUE, FALSE, UNLIKELY, UNKNOWN, CLOSE, LIKELY, TRUE, not, both, equivalent, every } = live.truth;
  const { NEGATIVE, ZERO, POSITIVE } = live.exact;
  const { reals: R, measures, functions } = live;
  const [LONGEST_TRIED, MOST_WORDS] = [3, 40];
  const POINTS = ["0", "1", "1/2", "-1", "2", "1/5", "-7/2", "9/10", "6"].map(R.parse); // where "for all real" is tried
  const CONSTANTS = new Map([["e", R.E], ["pi", R.PI], ["inf", R.INFINITY]]);
  const table = (entries) => new Map(Object.entries(entries));

  /** `found`, unless it is missing. */
  function known(found) {
    if (found === undefined || found === null) throw new Unknown(NOT_EVALUATED);
    return found;
  }

  const listed = (members) => ({
    finite: true,
    members,
    contains: (value, domain, world) => members(domain, world).some((member) => R.equal(member, value)),
  });
  const hasSign = (wanted) => (value) => R.decided(R.signs(value), wanted);
  const continuous = (contains) => ({
    continuous: true,
    members: (_, world) => [...POINTS, ...world.points.slice(0, 3)].filter(contains),
    contains,
  });
  const integers = (first, allows) => ({
    members: () => span(first, first + 6).map(R.integer),
    contains: (value) => R.isInteger(value) && allows(value),
  });

  function range(domain, world) {
    const [low, high] = [R.ceil(world.value(domain.args[0])), R.floor(world.value(domain.args[1]))];
    if (low.isNone || high.isNone || high.high < low.low) return [];
    if (!low.isPoint || !high.isPoint) throw new Unknown(TOO_LARGE);
    work.spend(high.low - low.low + 1);
    return span(low.low, high.low).map(R.integer);
  }

  function allMaps(places, values, world) {
    work.spend(values.length ** places.length);
    return product(places.map(() => values)).map((entries) => world.maps.of(places, entries));
  }

  const hasEntriesIn = (map, domain, world) => map.entries.every((entry) => world.contains(domain, entry));

  const maps = {
    members({ args: [places, values] }, world) {
      if (!world.isComplete(places)) throw new Unknown(NOT_EVALUATED);
      return allMaps(world.members(places), world.members(values), world);
    },
    contains(map, { args: [places, values] }, world) {
      const wanted = world.members(places);
      return map.entries?.length === wanted.length && wanted.every((place) => !world.maps.at(map, place).isNone) && hasEntriesIn(map, values, world);
    },
  };

  const strings = {
    members: ({ args: [letters] }, world) =>
      span(0, LONGEST_TRIED).flatMap((length) => allMaps(span(1, length).map(R.integer), world.members(letters).slice(0, 4), world)).slice(0, MOST_WORDS),
    contains: (map, { args: [letters] }, world) => Boolean(map.table) && live.maps.isWord(map) && hasEntriesIn(map, letters, world),
  };

  /** Where an index runs. The `members` of a domain that is not `finite` are only a few to try. */
  const DOMAINS = table({
    alphabet: listed((domain, world) => known(world.letters.get(domain))),
    set: listed((domain, world) => domain.args.map((item) => world.value(item))),
    range: listed(range),
    maps,
    strings,
    real: continuous(() => true),
    nonneg: continuous(hasSign(ZERO | POSITIVE)),
    positive: continuous(hasSign(POSITIVE)),
    integer: integers(-2, () => true),
    natural: integers(0, hasSign(ZERO | POSITIVE)),
    counting: integers(1, hasSign(POSITIVE)),
  });

  const arithmetic = (operation) => ({ args }, world) => operation(world.value(args[0]), args[1] && world.value(args[1]));

  /** A left factor of 0 spares the right one from being evaluated. */
  function times({ args }, world) {
    const left = world.value(args[0]);
    if (left.isPoint && left.low === 0) return left;
    try {
      return R.mul(left, world.value(args[1]));
    } catch (error) {
      if (error instanceof Unknown && !left.isNone && R.signs(left) === ZERO) return R.NOUGHT;
      throw error;
    }
  }

  /** `then()` if the condition holds and `otherwise` if not. Inside a term, nothing but a sure answer will do. */
  function provided(condition, world, then, otherwise) {
    const holds = world.truth(condition);
    if (holds > FALSE && holds < TRUE) throw new Unknown(holds === CLOSE ? TOO_CLOSE : NOT_EVALUATED);
    return holds === TRUE ? then() : holds === FALSE ? otherwise : R.NONE;
  }

  const fold = (combine, neutral) => (tree, world) =>
    combine(world.overAll(tree, (body) => provided(tree.args[1], world, () => world.value(body), neutral)));

  /**
   * Σᵢ w(i) [a(i) = b], as in P(X = x), for every b in one pass: term by term, P(X) at each outcome would take
   * the square of their number. Undefined for any other sum, or if a value is not an integer, a letter or a word.
   */
  function sumByValue(tree, world) {
    const [{ args: indices }, guard, body] = tree.args;
    if (guard.op !== "true" || body.op !== "mul" || body.args[1].op !== "ind" || !world.isFinite(tree)) return undefined;
    const [weight, { args: [event] }] = body.args;
    const varies = ({ free }) => indices.some((index) => free.includes(index));
    const equations = event.op === "and" ? event.args : [event];
    if (!equations.every(({ op, args }) => op === "eq" && varies(args[0]) && !varies(args[1]))) return undefined;
    const keyOf = (side) => {
      const values = equations.map(({ args }) => world.items(args[side]));
      return known(values.flat().every((value) => value.isPoint && value.isFinite) ? values.map((items) => items.map(({ key }) => key)).join(";") : null);
    };
    const free = [weight, ...indices, ...equations.map(({ args }) => args[0])].flatMap((part) => part.free).filter((name) => !indices.includes(name));
    const orNothing = (compute) => {
      try {
        return compute();
      } catch (error) {
        if (error instanceof Unknown && error.message !== TOO_LARGE) return undefined;
        throw error;
      }
    };
    const groups = world.remembered(`by value ${tree.id}`, () => orNothing(() => {
      const found = new Map();
      world.each(indices, () => {
        const [term, key] = [world.value(weight), keyOf(0)];
        (found.get(key) ?? found.set(key, []).get(key)).push(known(term.isFinite ? term : null));
      });
      return found;
    }), free);
    return groups && orNothing(() => R.total(groups.get(keyOf(1)) ?? []));
  }

  /** A supremum of the terms that are tried is only a bound on the true one, unless they are all the terms. */
  const extreme = (signed) => (tree, world) => {
    const [{ args: indices }, guard, body] = tree.args;
    const term = () => provided(guard, world, () => signed(world.value(body)), null);
    const height = () => term()?.low ?? -Infinity;
    if (indices.length === 1 && indices[0].op === "symbol" && functions.isPmf(indices[0])) {
      const starts = [];
      functions.each(indices, world, ([table]) => void (table.weights && starts.push({ table, height: height() })));
      if (starts.length) functions.climb(indices[0], starts.reduce((a, b) => (b.height > a.height ? b : a)).table, world, height);
    }
    const { found, complete } = world.tried(tree, term);
    const terms = found.filter(Boolean);
    if (terms.some((each) => each.isNone) || (complete && !terms.length)) return R.NONE;
    const best = known(terms.length ? terms.reduce(R.max) : null);
    return signed(complete ? known(best.isFinite ? best : null) : R.atLeast(known(best.isFinite ? best : null)));
  };

  const tabulated = (fun, world, compute) => world.overAll(known(fun.op === "fun" ? fun : null), compute);
  const masses = (pmf, world) => tabulated(pmf, world, (mass) => world.value(mass));

  const ofPmfs = (measure) => ({ args }, world) => {
    const pmfs = args.map((pmf) => masses(pmf, world));
    if (pmfs.some((pmf) => pmf.length !== pmfs[0].length)) throw new Unknown(NOT_EVALUATED);
    return measure(...pmfs);
  };

  const ofVariables = (compute, valueless) => ({ args: [law, ...groups] }, world) => {
    const all = masses(law, world);
    const possible = (list) => list.filter((_, k) => !R.isZero(all[k]));
    const drawn = groups.map((group) => possible(world.remembered(group, () => tabulated(group, world, (tuple) => world.items(tuple)))));
    const hasGap = (values) => values.some((value) => value.isNone);
    return hasGap(all) || drawn.some((tuples) => tuples.some(hasGap)) ? valueless : compute(new measures.Law(possible(all), drawn));
  };

  /** Each takes a node and the world, and gives a Real or throws Unknown. */
  const TERMS = table({
    ...Object.fromEntries(["add", "sub", "div", "pow", "neg", "ln", "log", "exp", "sqrt", "abs", "floor", "ceil", "factorial"]
      .map((op) => [op, arithmetic(R[op])])),
    mul: times,
    num: (tree) => known(R.parse(tree.name)),
    const: (tree) => known(CONSTANTS.get(tree.name)),
    app: ({ args }, world) => known(world.functions.get(args[0]))(world.itemsOfEach(args, [], 1)),
    ind: ({ args }, world) => provided(args[0], world, () => R.ONE, R.NOUGHT),
    cases({ args: [condition, first, second] }, world) {
      return provided(condition, world, () => world.value(first), null) ?? world.value(second);
    },
    at: ({ args }, world) => world.maps.at(world.value(args[0]), world.value(args[1])),
    len({ args }, world) {
      const { entries } = world.value(args[0]);
      return entries ? R.integer(entries.length) : R.NONE;
    },
    table(tree, world) {
      const [index] = tree.args[0].args;
      return world.maps.of(world.members(index.args[0]), world.overAll(tree, (body) => world.value(body)));
    },
    sup: extreme((value) => value),
    inf: extreme(R.neg),
    pick({ args }, world) {
      const place = R.whole(world.value(args[0]));
      return place >= 1 && args[place] ? world.value(args[place]) : R.NONE;
    },
    diff({ args: [variable, point, body, slope] }, world) {
      return world.at(variable, world.value(point), () => {
        if (world.value(body).isNone) return R.NONE;
        // The rules of differentiation can give no value where there is a derivative all the same.
        return known(world.value(slope).isNone ? null : world.value(slope));
      });
    },
    sum: (tree, world) => sumByValue(tree, world) ?? fold(R.total, R.NOUGHT)(tree, world),
    prod: fold(R.product, R.ONE),
    entropy: ofPmfs(measures.entropy),
    cross_entropy: ofPmfs(measures.crossEntropy),
    divergence: ofPmfs(measures.divergence),
    H: ofVariables((law) => law.conditionalEntropy(), R.NONE),
    I: ofVariables((law) => law.information(), R.NONE),
  });

  /** Whether a − b has one of the `wanted` signs. */
  function compare(a, b, wanted) {
    if (a.isNone || b.isNone) return NO_VALUE;
    const possible = R.order(a, b);
    return !(possible & wanted) ? FALSE : possible & ~wanted ? CLOSE : TRUE;
  }

  const allEqual = (pairs) => pairs.reduce((holds, pair) => both(holds, compare(pair[0], pair[1], ZERO)), TRUE);

  /** Where a bound on a supremum leaves a comparison open, the best that was tried says which way it seems to go. */
  function seeming(holds, tree, world, wanted) {
    const sides = holds === CLOSE && tree.hasSupremum ? tree.args.map((side) => world.items(side)[0]) : [];
    if (sides.every(({ low, high }) => Number.isFinite(high - low))) return holds;
    const [a, b] = sides.map((side) => side.bound ?? side.middle);
    const sign = Math.abs(a - b) < 1e-5 ? ZERO : a < b ? NEGATIVE : POSITIVE;
    return !Number.isFinite(a - b) ? UNKNOWN : sign & wanted ? LIKELY : UNLIKELY;
  }

  const inequality = (wanted) => (tree, world) => seeming(compare(world.value(tree.args[0]), world.value(tree.args[1]), wanted), tree, world, wanted);

  function equation(tree, world) {
    const left = world.items(tree.args[0]);
    const right = world.items(tree.args[1]);
    if (left.length !== right.length) throw new Unknown(NOT_EVALUATED);
    return seeming(allEqual(left.map((item, k) => [item, right[k]])), tree, world, ZERO);
  }

  /** Read from the left, and stopped as soon as it is settled. */
  function conjunction(parts, truthOf) {
    return parts.reduce((holds, part, k) => (holds <= FALSE ? holds : both(holds, truthOf(part, k))), TRUE);
  }

  const quantifier = (flip) => (tree, world) => {
    const { found, complete } = world.tried(tree, (body) => flip(world.truth(body)), (holds) => holds === FALSE);
    return flip(every(found, complete));
  };

  /** A claim that holds if a curve is convex, which can be read off its coefficients. model.py adds these nodes. */
  const ofConvexCurve = (wanted) => ({ args: [claim, curve] }, world) => {
    const [square, corner] = known(world.bends.get(curve));
    return compare(square, R.NOUGHT, wanted) === TRUE && compare(corner, R.NOUGHT, ZERO | POSITIVE) === TRUE ? TRUE : world.truth(claim);
  };

  /** Each takes a node and the world, and gives a truth or throws Unknown. */
  const PROPOSITIONS = table({
    eq: equation,
    ne: (tree, world) => not(equation(tree, world)),
    lt: inequality(NEGATIVE),
    le: inequality(NEGATIVE | ZERO),
    gt: inequality(POSITIVE),
    ge: inequality(POSITIVE | ZERO),
    in({ args }, world) {
      const value = world.value(args[0]);
      return value.isNone ? NO_VALUE : world.contains(args[1], value) ? TRUE : FALSE;
    },
    valued({ args }, world) {
      const value = world.value(args[0]);
      return !value.isFinite ? FALSE : args[0].hasSupremum && !Number.isFinite(value.high - value.low) ? UNKNOWN : TRUE;
    },
    markov: ofVariables((law) => allEqual(law.markovPairs()), NO_VALUE),
    true: () => TRUE,
    not: ({ args }, world) => not(world.truth(args[0])),
    and: ({ args }, world) => conjunction(args, (part) => world.truth(part)),
    or: ({ args }, world) => not(conjunction(args, (part) => not(world.truth(part)))),
    implies: ({ args }, world) => not(conjunction(args, (part, k) => (k ? not(world.truth(part)) : world.truth(part)))),
    iff: ({ args }, world) => equivalent(world.truth(args[0]), world.truth(args[1])),
    all: quantifier((holds) => holds),
    exists(tree, world) {
      const holds = quantifier(not)(tree, world);
      const [{ args: [index, ...others] }, claim] = tree.args;
      const isSought = holds === UNLIKELY && !others.length && index.op === "var" && world.isContinuous(index.args[0]);
      return isSought && live.witnesses.witness(index, [claim], world) ? TRUE : holds;
    },
    convex: ofConvexCurve(ZERO | POSITIVE),
    strictly_convex: ofConvexCurve(POSITIVE),
  });

  return { DOMAINS, TERMS, PROPOSITIONS, known };
})();
