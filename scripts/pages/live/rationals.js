// Exact fractions `{ n, d }` of BigInts, in lowest terms and with d > 0.
"use strict";

live.rationals = (() => {
  const MOST_BITS = 4096;
  const LARGEST = 1n << BigInt(MOST_BITS);
  const SAFE = BigInt(Number.MAX_SAFE_INTEGER);
  const DECIMAL = /^([+-]?)(?=\.?\d)(\d*)\.?(\d*)(?:e([+-]?\d{1,3}))?$/i;

  /** Thrown when there is no exact value, or it would cost too much. The bound on rounding then decides alone. */
  const INEXACT = new Error("no exact value");
  const work = new live.base.Allowance(2e5, 6e5, INEXACT);
  const size = (n) => (n < 0n ? -n : n);

  const gcdOfSafe = (x, y) => (y ? gcdOfSafe(y, x % y) : x);

  /** @type {(a: bigint, b: bigint) => bigint} */
  function gcd(a, b) {
    let steps = 1;
    for (; b > SAFE; steps++) {
      const rest = a % b;
      a = b;
      b = rest;
    }
    work.spend(steps);
    if (b === 0n) return a;
    return BigInt(gcdOfSafe(Number(b), Number(a % b)));
  }

  /** @type {(n: bigint, d?: bigint) => { n: bigint, d: bigint }} */
  function of(n, d = 1n) {
    if (d === 0n || size(n) > LARGEST || size(d) > LARGEST) throw INEXACT;
    if (d === 1n) return { n, d };
    const common = d < 0n ? -gcd(size(n), -d) : gcd(size(n), d);
    return common === 1n ? { n, d } : { n: n / common, d: d / common };
  }

  const add = (a, b) => (a.d === b.d ? of(a.n + b.n, a.d) : of(BigInt(a.n * b.d + b.n * a.d), BigInt(a.d * b.d)));
  const mul = (a, b) => of(BigInt(a.n * b.n), BigInt(a.d * b.d));
  const neg = (a) => ({ n: -BigInt(a.n), d: a.d });
  const inverse = (a) => of(a.d, a.n);
  const text = (a) => `${a.n}/${a.d}`;

  /** @type {(a: { n: bigint, d: bigint }) => bigint} */
  const floor = ({ n, d }) => n / d - (n % d < 0n ? 1n : 0n);

  /** @type {(base: bigint, exponent: bigint) => { n: bigint, d: bigint }} */
  function power(base, exponent) {
    if (Number(size(exponent)) * Math.log2(Number(base)) > MOST_BITS) throw INEXACT;
    return exponent < 0n ? of(1n, base ** -exponent) : of(base ** exponent);
  }

  function decimal(typed) {
    const match = DECIMAL.exec(typed.trim());
    if (!match) return null;
    const [, sign, whole, places, exponent] = match;
    return mul(of(BigInt(sign + whole + places)), power(10n, BigInt(Number(exponent ?? 0) - places.length)));
  }

  /** A decimal, or one decimal over another; null for anything else. */
  function parse(typed) {
    try {
      const [top, bottom = of(1n), ...rest] = typed.replaceAll("−", "-").split("/").map(decimal);
      return top && bottom && !rest.length ? mul(top, inverse(bottom)) : null;
    } catch (error) {
      if (error === INEXACT) return null;
      throw error;
    }
  }

  return { INEXACT, work, gcd, of, add, mul, neg, inverse, floor, power, text, parse, ZERO: of(0n), ONE: of(1n) };
})();
