"""The shapes of generated proofs. Each is true for some choices of its blanks and false for others.

A blank is a capital in braces, and keeps one value through a proof. {A}, {B} and {C} are terms; {F:x} and
{G:x} are terms in the index given; {U:i} is a term in an integer, {T:z} in a real number; {P} and {Q} are
would-be pmfs; {J}, {K} and {L} are lists of random variables; {M} and {N} are integer terms; {Y} and {Z} are
claims. Each {~} is any relation. Lines are separated by `&&`; a single line is a claim with its reasons.
"""

DECLARATIONS = """
let a, b: real
let s, t: nonneg
let u, v: positive
let k: integer
let n: natural
let m: positive integer
let p, q: pmf
let r: positive pmf
let f(x), g(x, y): real
let w(x): nonneg
let W(y | x): pmf
let J(x, y): pmf
let c[i]: real
let d[i]: positive
let h(z in real): real
let x0, x1: in x
let move(x): in x
let X, Y, Z: random
let X2: random in x
let V: random real
let S[i]: random in y
let o: index in continuum
let rho(o), tau(o): density
"""

# True statements for the generated proofs to cite.
LEMMAS = {
    "ln-bound": "let u: positive && show bound: ln(u) <= u - 1 && show equality: ln(u) = u - 1 iff u = 1",
    "square": "let a, b: real && show 2 * a * b <= a^2 + b^2",
    "strict": "let a: real && assume a != 0 && show a^2 > 0",
    "divergence": "let p, q: pmf && show bound: D(p || q) >= 0 && show equality: D(p || q) = 0 iff p = q"
    " && show finite: D(p || q) < inf iff p << q && show split: H(p, q) = H(p) + D(p || q)",
    "at-most-one": "let p: pmf && show p(x) <= 1",
    "most-entropy": "let p: pmf && show H(p) <= log(size(x))",
    "most-of-variable": "let X: random && show H(X) <= log(size(x))",
    "budget": "let w(x): nonneg && assume size(x) * w(x) <= 1 && show sum[x] w(x) <= 1",
    "non-empty": "let f(x): positive && show sum[x] f(x) > 0",
    "peak": "let f(x): real && let x0: in x && assume f(x) <= f(x0) && show sum[x] f(x) <= size(x) * f(x0)",
    "series": "let n: natural && show sum[i = 1..n] i = n * (n + 1)/2",
    "chain": "let X, Y, Z: random && show H(X, Y | Z) = H(X | Z) + H(Y | X, Z)",
    "long-chain": "let X[i]: random && let n: natural && show H(X[1..n]) = sum[i = 1..n] H(X[i] | X[1..i-1])",
    "shared": "let X, Y, Z: random && show split: I(X; Y | Z) = H(X | Z) - H(X | Y, Z)"
    " && show bound: I(X; Y | Z) >= 0 && show equality: I(X; Y | Z) = 0 iff X -> Z -> Y",
    "processing": "let X, Y, Z: random && assume X -> Y -> Z && show I(X; Z) <= I(X; Y)",
    "spread": "let V: random real && show E[V]^2 <= E[V^2]",
    "copy-lemma": "show 0 = 0",
    "densities": "let o: index in continuum && let f(o), g(o): density && show D(f || g) >= 0",
}

# One of these, or none, is assumed. The step may cite it as `given`.
CONDITIONS = """
{A} > 0 && {A} >= 0 && {A} != 0 && {B} > 0 && {B} != 0 && {A} > 0 and {B} > 0 && {A} <= {B}
0 < {A} < {B} && {C} > 0 && {C} >= 0 && {A} = {B} && {A} < inf && {F:x} > 0 && {F:x} >= 0 && {G:x} > 0
{F:x} <= {G:x} && {F:x0} > 0 && {P} << {Q} && {P} = {Q} && {M} <= {N} && {N} >= 1 && {J} -> {K} -> {L}
{J} independent of {K} && {Y} && {J} is a function of {K} && size(x) >= 2 && {A} > 1
if {Y} then {A} > 0 && {A} > 0 or {B} > 0
"""

# Truths that the kernel may not see at a glance. Assuming one must not help to prove anything false.
IDENTITIES = """
{A}/({A} + u) + u/({A} + u) = 1 && 1/u - 1/(u + v) = v/(u * (u + v)) && u/(u + s) <= 1 && abs({A}) >= {A}
sum[x] w(x)/(1 + sum[x'] w(x')) < 1 && sqrt(u + s)^2 = u + s && ln(u * v + u * s) = ln(u) + ln(v + s)
exp({A}) * exp(-{A}) = 1 && floor({A}) + ceil(-{A}) = 0 && [{Y}] <= 1 && sum[x] [{F:x} > 0] <= size(x)
sum[i = {M}..{N}] 1 >= {N} - {M} + 1 && 2^({M} + 1) = 2 * 2^{M} && max({A}, {B}) >= min({A}, {B})
"""

STEPS = {
    "algebra": """
        {A} - {A} = 0 && {A}/{A} = 1 && {A} * ({B}/{A}) = {B} && ({B}/{A}) * {A} = {B}
        {A} * {B} = {B} * {A} && {A} + {B} - {B} = {A} && {A} * ({B} + {C}) = {A} * {B} + {A} * {C}
        ({A} + {B}) * {C} = {A} * {C} + {B} * {C} && ({A} - {B}) * {C} = {A} * {C} - {B} * {C}
        {A} * 0 = 0 && 0 * {A} = 0 && {A} = {A} && {A} + 1 > {A} && {A}/{B} + {C}/{B} = ({A} + {C})/{B}
        1/(1/{A}) = {A} && {A}/({B}/{C}) = {A} * {C}/{B} && {A} + {B} != {A}
        ln({A} * {B}) = ln({A}) + ln({B}) && {A} * log({A}/{B}) = {A} * log({A}) - {A} * log({B})
        ln({A}^2) = 2 * ln({A}) && ln({A}^{B}) = {B} * ln({A}) && exp(ln({A})) = {A} && log(2^{A}) = {A}
        sqrt({A}^2) = {A} && sqrt({A})^2 = {A} && sqrt({A} * {B}) = sqrt({A}) * sqrt({B})
        sqrt({A}^2) = abs({A}) && ({A}^{B})^{C} = {A}^({B} * {C}) && {A}^{B} * {A}^{C} = {A}^({B} + {C})
        ({A} * {B})^{C} = {A}^{C} * {B}^{C} && {A}^0 = 1 && {A}^(-1) * {A} = 1 && ({A}^2)^(1/2) = {A}
        0^{A} = 0 && {A}^{N} * {A} = {A}^({N} + 1) && abs({A}) = {A} && abs({A} * {B}) = {A} * abs({B})
        max({A}, {B}) + min({A}, {B}) = {A} + {B} && [{Y}] * [{Y}] = [{Y}] && [{Y}] + [not {Y}] = 1
        [{Y} or {Z}] = [{Y}] + [{Z}] && [{A} > 0] * {A} = {A} && [{A} != 0] * {B} = {B}
        [{A} = {B}] * {A} = [{A} = {B}] * {B} && [{A} < {B}] + [{B} < {A}] = 1
        floor({A} + {B}) = floor({A}) + {B} && ceil(-{A}) = -floor({A}) && floor({N}) = {N}
        {A} in integer && factorial({N} + 1) = ({N} + 1) * factorial({N}) && binom({N}, 0) = 1
        {A} {~} inf && {A} + inf = inf && sum[x] ({F:x} + {G:x}) = sum[x] {F:x} + sum[x] {G:x}
        sum[x] {A} * {F:x} = {A} * sum[x] {F:x} && sum[x] {F:x} = sum[x'] {F:x'}
        sum[x] {A} = size(x) * {A} && sum[x: {F:x}] {G:x} = sum[x] {G:x}
        sum[x: {F:x}] {F:x} * {G:x} = sum[x] {F:x} * {G:x} && sum[x] {F:x} * {G:x} = sum[x] {G:x} * {F:x}
        sum[x: {F:x} > 0] {G:x} + sum[x: {F:x} <= 0] {G:x} = sum[x] {G:x}
        sum[x] [x = x0] * {F:x} = {F:x0} && sum[x: x != x0] {F:x} = sum[x] {F:x} - {F:x0}
        sum[x: x = move(x)] {F:x} = {F:x0} && sum[x] {F:move(x)} = sum[x] {F:x}
        (sum[x] {F:x}) * (sum[x] {G:x}) = sum[x, x'] {F:x} * {G:x'}
        (sum[x] {F:x})^2 = sum[x] sum[x] {F:x} * {F:x}
        sum[x, y] g(x, y) * {F:x} = sum[y] sum[x] {F:x} * g(x, y) && sum[x] {F:x} / (sum[x] {F:x}) = 1
        sum[x, x'] {F:x} * {G:x'} = sum[x, x'] {F:x'} * {G:x}
        sum[x, x': x != x'] {F:x} = (size(x) - 1) * sum[x] {F:x} && sum[x: {F:x}] {F:x}/{F:x} = size(x)
        sum[x] {P}(x) * {A} = {A} && sum[x: {Q}(x)] {P}(x) = 1 && ln(prod[x] {F:x}) = sum[x] ln({F:x})
        prod[x] {A} = {A}^size(x) && prod[x] {F:x} * {G:x} = (prod[x] {F:x}) * prod[x] {G:x}
        sum[i = {M}..{N}] {A} = ({N} - {M} + 1) * {A}
        sum[i = 1..{N}+1] {U:i} = sum[i = 1..{N}] {U:i} + {U:({N}+1)}
        sum[i = {M}..{N}] {U:i} = {U:{M}} + sum[i = {M}+1..{N}] {U:i}
        sum[i = 1..{N}] {U:i} = sum[i = 0..{N}-1] {U:(i+1)}
        sum[i = 1..{N}] [i = {M}] * {U:i} = {U:{M}}
        sum[i = 1..{N}] ({U:i} - {U:(i-1)}) = {U:{N}} - {U:0}
        sum[i = 1..{N}] sum[j = 1..i] {U:j} = sum[j = 1..{N}] sum[i = 1..j] {U:i}
        sum[i = 1..2] {U:i} = {U:1} + {U:2}
        sum[i = 1..{M}] {U:i} + sum[i = {M}+1..{N}] {U:i} = sum[i = 1..{N}] {U:i}
        sum[i = {N}..{M}] {U:i} = 0 && prod[i = 1..{N}+1] {U:i} = {U:({N}+1)} * prod[i = 1..{N}] {U:i}
        prod[i = 1..{N}] {A} = {A}^{N} && E[{A} * V + {B}] = {A} * E[V] + {B}
        E[{F:X}] = sum[x] P(x) * {F:x} && E[V * {F:X}] = E[V] * E[{F:X}]
        E[V | X = x] * P(x) = E[V * [X = x]] && P(X = X2) + P(X != X2) = 1 && E[1/P(X)] = size(x)
        E[{F:X}] = E[{F:X2}] && int[o] rho(o) * {A} = {A} && int[o: tau(o)] rho(o) = 1
        int[o] rho(o) * tau(o)/rho(o) = 1 && h({A}) = h({B}) && H({J}, {K}) = H({K}, {J})
        H({J} | {K}) = H({K} | {J}) && I({J}; {K} | {L}) = I({K}; {J} | {L}) && H({J}, {J}) = H({J})
        H({J} | {K}, {J}) = 0 && H(S[1..{N}+1]) = H(S[1..{N}], S[{N}+1]) && H(S[{M}..{N}]) = 0
        D({P} || {Q}) - D({P} || {Q}) = 0 && {A} * D({P} || {Q}) = D({P} || {Q}) * {A} && H({P}) = H({Q})""",
    "marginal": """
        sum[y] P(x, y) = P(x) && sum[x] P(x | y) = 1 && P(x, y) = P(y) * P(x | y)
        P(x, y) = P(x | y) * P(y) && sum[x, y] P(x, y) * {F:x} = sum[x] P(x) * {F:x}
        sum[y] W(y | x) = 1 && sum[x] W(y | x) = 1 && sum[y] J(y | x) = 1
        sum[x, y] {P}(x) * W(y | x) * {F:x} = sum[x] {P}(x) * {F:x}
        sum[x, y] J(x, y) * log(J(x)) = sum[x] J(x) * log(J(x))
        sum[x, y] P(x) * log(P(x, y)) = sum[y, x] P(x) * log(P(x, y)) && sum[x: {F:x}] P(x, y) = P(y)
        sum[x] P(move(X) = x) = 1 && sum[i = 0..1] P(V = i) = 1 && sum[x] P(X = x, X2 = x) = 1
        P(x, y) = P(x) * P(y)""",
    "total": """
        sum[x] {P}(x) = 1 && sum[x] {P}(x) * {F:x} = {F:x0} && sum[x: {F:x}] {P}(x) = 1
        sum[x] J(x | y) = 1""",
    "arithmetic": """
        ln(2) {~} 0.6931471805599453 && log(3) {~} 19/12 && e^pi {~} pi^e
        sqrt(2) + sqrt(3) {~} sqrt(5 + 2 * sqrt(6)) && log(6) {~} 1 + log(3) && 1 + 10^(-40) {~} 1
        H((1/2, 1/4, 1/4)) {~} 3/2 && D((1, 0) || (0, 1)) {~} 5 && floor(log(8)) {~} 3
        ceil(ln(e^2)) {~} 2 && (-8)^(1/3) {~} -2 && 1/(log(4) - 2) {~} 0 && ln(ln(e)) {~} 0""",
    "nonneg": """
        {A} {~} 0 && {A} {~} {B} && {A}^2 {~} 0 && {A} * {B} {~} 0 && {A}/{B} {~} 0 && {A} + {B} {~} {A}
        {A} != 0 && {A} * {C} {~} {B} * {C} && 1/{A} {~} 1/{B} && abs({A}) {~} {A} && {A}^{B} > 0
        exp({A}) > 0 && sqrt({A}) {~} 0 && sum[x] {F:x} {~} 0 && sum[x: {G:x}] {F:x} {~} sum[x] {F:x}
        sum[x] {F:x} {~} sum[x] {G:x} && [{Y}] {~} [{Z}] && sum[i = {M}..{N}] {U:i} {~} 0
        prod[x] {F:x} {~} 0 && sum[x: {G:x}] {F:x} > 0 && sum[x] {P}(x) * {F:x} > 0 && P(x, y) {~} P(x)
        P(x | y) {~} 1 && E[{F:X}] {~} 0 && E[{F:X}] {~} E[{G:X}] && {P}(x) {~} 1 && size(x) {~} 1
        int[o] rho(o)^2 {~} 0 && rho(o) <= 1 && int[o: tau(o)] rho(o) {~} 1
        {A} + D({P} || {Q}) {~} {B} + D({P} || {Q})""",
    "monotone": """
        ln({A}) {~} ln({B}) && log({A}) {~} 0 && {A}^2 {~} {B}^2 && sqrt({A}) {~} sqrt({B})
        2^{A} {~} 2^{B} && {C}^{A} {~} {C}^{B} && {A}^{C} {~} {B}^{C} && {A}^(-1) {~} {B}^(-1)
        {P}(x) * log({P}(x)) {~} 0 && exp({A}) {~} 1 && if {A}^2 {~} {B}^2 then {A} {~} {B}
        ln({A}) = ln({B}) iff {A} = {B} && if {C}^{A} = {C}^{B} then {A} = {B}
        {A} * ln({A}) {~} {A} * ln({A} + {B}) && sum[x] {P}(x) * ln({F:x}) {~} sum[x] {P}(x) * ln({G:x})""",
    "termwise": """
        {F:x} {~} sum[x] {F:x} && if sum[x] {F:x} = 0 then {F:x0} = 0 && {U:{M}} <= sum[i = 1..{N}] {U:i}
        {F:x0} <= sum[x: {G:x}] {F:x} && if sum[x] {P}(x) * {F:x} = 0 then {F:x0} = 0
        if E[{F:X}] = 0 then {F:X} = 0 && if E[{F:X}] = 0 then {F:x0} = 0 && rho(o) <= int[o] rho(o)
        {F:x0} + {F:x1} <= sum[x] {F:x} && if int[o] rho(o) * tau(o) = 0 then rho(o) * tau(o) = 0
        sum[x] {F:x} = 0 iff (for all x: {F:x} = 0)
        if sum[x] {F:x} = sum[x] {G:x} then {F:x0} = {G:x0} && exists x: {F:x} > 0 && V^2 <= E[V^2]""",
    "rounding": """
        floor({A}) {~} {A} && ceil({A}) {~} {A} + 1 && floor({A}) {~} {A} - 1
        if {A} < {B} then {A} + 1 <= {B} && if {M} < {N} then {M} + 1 {~} {N}
        if {A} <= {N} then ceil({A}) {~} {N} && ceil({A}) {~} floor({A}) + 1 && if {N} > 0 then {N} >= 1
        if x0 < x1 then x0 + 1 <= x1 && if 2^{M} > 0 then 2^{M} >= 1 && floor({A}) {~} floor({B})""",
    "definition": """
        H({P}) = -sum[x] {P}(x) * log({P}(x)) && D({P} || {Q}) = sum[x] {P}(x) * log({P}(x)/{Q}(x))
        D({P} || {Q}) {~} inf && H({P}, {Q}) = H({P}) + D({P} || {Q}) && D({P} || {P}) = 0
        H({P}, {Q}) = -sum[x: {Q}(x)] {P}(x) * log({Q}(x)) && H({J}, {K}) = H({J}) + H({K} | {J})
        I({J}; {K} | {L}) = H({J} | {L}) - H({J} | {K}, {L}) && H({J}) = H({K})
        H(X | Y) = -sum[x, y] P(x, y) * log(P(x | y)) && H({J}) = -E[log(P({J}))]
        H(X | Y) = sum[y] P(y) * H(X | Y = y) && I(X; Y) = D(P(x, y) || P(x) * P(y)) && I({J}; {K}) = 0
        {J} -> {K} -> {L} iff {L} -> {K} -> {J} && I({J}; {L} | {K}) = 0
        X independent of Y iff (for all x, y: P(x, y) = P(x) * P(y))
        H(rho) = -int[o] rho(o) * log(rho(o)) && H(X) = H(P(x)) && H(move(X)) = H(X) && H({J} | {K}) = 0
        H(X | Y = y) {~} 0 && {K} is a function of {J}
        D(rho || tau) = int[o] rho(o) * log(rho(o)/tau(o)) && H(rho) {~} 0 && H({J} | {K}) {~} 0""",
    "logic": """
        {Y} && {Y} or not {Y} && {Y} or {Z} && if {Y} then {Z} && {Y} iff {Z} && {A} <= {B} or {B} < {A}
        {A} < {B} or {B} < {A} && if (for all x: {F:x} > 0) then {F:x0} > 0
        if (exists x: {F:x} > 0) then {F:x0} > 0 && exists x: {F:x} = {F:x0}
        if (for all i in {M}..{N}: {U:i} > 0) then {U:{N}} > 0 && exists i in {M}..{N}: {U:i} = {U:i}
        {F:X} > 0 && if (for all z in positive: {T:z} > 0) then {T:{A}} > 0
        if (for all i in {M}..{N}: {Y}) then {Y}
        if (for all x: exists x': {F:x} <= {G:x'}) then exists x': for all x: {F:x} < {G:x'}
        if {A} = {B} then {T:{A}} = {T:{B}} && if {A} + {C} <= {B} + {C} then {A} <= {B}
        if {A} * {C} = {B} * {C} then {A} = {B} && if {P} = {Q} then H({P}) = H({Q})
        if {A} * {B} = 0 then {A} = 0 or {B} = 0 && if {F:X} = 0 then {F:X2} = 0
        if {F:x0} = {F:x1} then x0 = x1""",
    "ln-bound": """
        ln({A}) {~} {A} - 1 && {B} * ln({A}) {~} {B} * ({A} - 1) && ln({A})/{B} <= ({A} - 1)/{B}
        ln({A}) >= 1 - 1/{A} && sum[x] {G:x} * ln({F:x}) {~} sum[x] {G:x} * ({F:x} - 1)
        {A} * ln({B}/{A}) <= {B} - {A} && ln({A}) = {A} - 1 iff {A} = 1
        sum[x: {P}(x)] {P}(x) * ln({Q}(x)/{P}(x)) {~} sum[x: {P}(x)] ({Q}(x) - {P}(x))
        E[ln({F:X})] <= E[{F:X}] - 1""",
    "ln-bound(u := {A})": """
        ln({A}) {~} {A} - 1 && {B} * ln({A}) {~} {B} * ({A} - 1) && {A} > 0""",
    "ln-bound(u := {F:x})": """
        sum[x] {G:x} * ln({F:x}) <= sum[x] {G:x} * ({F:x} - 1) && ln({F:x0}) <= {F:x0} - 1""",
    "square(a := {A}, b := {B})": """
        2 * {A} * {B} {~} {A}^2 + {B}^2 && {A}/{B} + {B}/{A} >= 2""",
    "strict": """
        {A}^2 > 0 && {B} * {A}^2 > 0 && sum[x: {G:x}] {F:x}^2 > 0 && sum[i = 1..{N}] {U:i}^2 > 0""",
    "divergence": """
        D({P} || {Q}) {~} 0 && {A} * D({P} || {Q}) {~} 0 && D({P} || {Q}) = 0 iff {P} = {Q}
        D({P} || {Q}) < inf && H({P}, {Q}) - D({P} || {Q}) = H({P}) && H({P}, {Q}) {~} H({P})
        D(P(x | y) || {Q}(x)) >= 0 && D(rho || tau) >= 0 && H({P}, {Q}) - H({P}) = D({P} || {Q})
        D(({A}, 1 - {A}) || ({B}, 1 - {B})) >= 0 && D({P} || {Q}) = D({Q} || {P})""",
    "divergence(p(x) := {F:x}, q := {Q})": """
        D[x]({F:x} || {Q}(x)) >= 0 && sum[x] {F:x} = 1""",
    "at-most-one": """
        {P}(x) {~} 1 && rho(o) <= 1 && {F:x} <= 1 && W(y | x) <= 1 && sum[x] {P}(x)^2 <= 1""",
    "most-entropy": """
        H({P}) {~} log(size(x)) && H({P}) <= log(size(y)) && H(J) <= log(size(x)) && H(rho) <= 0""",
    "most-of-variable": """
        H({J}) {~} log(size(x)) && H({J}) <= log(size(y)) && H({J}) <= log(size(x) * size(y))""",
    "most-of-variable(X := ({J}))": """
        H({J}) <= log(size(x)) && H({J}) <= 1""",
    "budget": """
        sum[x] {F:x} <= 1 && sum[x] 1 <= 1 && sum[x] 1/size(x) <= 1 && sum[x, y] {F:x} <= 1""",
    "non-empty": """
        sum[x] {F:x} > 0 && sum[i = {M}..{N}] {U:i} > 0 && sum[x: {G:x}] {F:x} > 0""",
    "non-empty(f(i in {M}..{N}) := {U:i})": """
        sum[i = {M}..{N}] {U:i} > 0""",
    "peak": """
        sum[x] {F:x} <= size(x) * {F:x0} && sum[x] {F:x} <= size(x) * {F:x}""",
    "series": """
        sum[i = 1..{N}] i = {N} * ({N} + 1)/2 && sum[i = {M}..{N}] i = {N} * ({N} + 1)/2""",
    "chain": """
        H({J}, {K} | {L}) = H({J} | {L}) + H({K} | {J}, {L}) && H({J}, {K}) = H({J}) + H({K} | {J})
        H({J}) = H({K}) && H({J}, {K}) = H({J}) + H({K} | {L})
        H({J}) + H({K} | {J}) = H({K}) + H({J} | {K})""",
    "long-chain": """
        H(S[1..{N}]) = sum[i = 1..{N}] H(S[i] | S[1..i-1])
        H(S[{M}..{N}]) = sum[i = {M}..{N}] H(S[i] | S[1..i-1])""",
    "shared": """
        I({J}; {K} | {L}) {~} 0 && H({J} | {K}) {~} H({J}) && I({J}; {K}) = H({J}) - H({J} | {K})
        I({J}; {L} | {K}) = 0 && H({J} | {L}) {~} H({J} | {K}, {L})
        sum[i = 1..{N}] {U:i} * I(S[i]; {J}) >= 0 && {J} -> {K} -> {L}""",
    "processing": """
        I({J}; {L}) {~} I({J}; {K}) && I({J}; {L}) <= I({K}; {L}) && I({J}; move(X)) <= I({J}; X)""",
    "spread": """
        E[{F:X}]^2 {~} E[{F:X}^2] && E[V | X = x]^2 <= E[V^2 | X = x] && E[V]^2 <= E[V^2 | X = x]""",
    "densities": """
        D(rho || tau) {~} 0 && D({P} || {Q}) >= 0 && D(rho || 2 * tau) >= 0""",
    "given": """
        {A} {~} 0 && {A} {~} {B} && {A} * {C} {~} {B} * {C} && {A}/{C} {~} {B}/{C} && {F:x1} {~} 0
        sum[x] {F:x} {~} sum[x] {G:x} && sum[x] {P}(x) * {F:x} {~} sum[x] {P}(x) * {G:x}
        {T:{A}} = {T:{B}} && {A} - {B} {~} 0 && {Y} && sum[x] {F:x} {~} 0 && {L} -> {K} -> {J}
        {K} -> {J} -> {L} && {K} independent of {J} && D({P} || {Q}) = 0 && sum[x: {Q}(x)] {P}(x) = 1""",
}

# One proof to a line; an indented line goes on from the one above.
PROOFS = """
define e1(z in real) := {T:z} && show e1'({A}) {~} 0 by derivative, nonneg
define e1(z in real) := {T:z} * {A} && define e2(z in real) := {T:z}
    && show e1'(a) = {A} * e2'(a) by derivative
define e1(z in real) := {T:z} && show e1'({A}) = e1'({A}) by derivative
define e1(z in real) := ln({A} * z) && show e1'({B}) = 1/{B} by derivative
define e1(z in real) := abs(z) + floor(z) && show e1'({A}) {~} 1 by derivative
define e1(z in real) := {T:z}
    && show exists z in real: e1({B}) - e1({A}) = e1'(z) * ({B} - {A}) by mean_value(e1, {A}, {B})
define e1(z in real) := {T:z} && assume order: {A} < {B} && show e1({A}) {~} e1({B})
    && obtain mid: z in real with {A} < z < {B} and e1({B}) - e1({A}) = e1'(z) * ({B} - {A})
    by mean_value(e1, {A}, {B})
    && hence e1({A}) {~} e1({B}) by mid, derivative, nonneg
show exists x: for all x': {F:x'} {~} {F:x} by extremum
show exists i in {M}..{N}: for all j in {M}..{N}: {U:j} <= {U:i} by extremum
show exists z in real: for all y1 in real: {T:y1} <= {T:z} by extremum
show sum[x] {F:x} {~} size(x) * {F:x0} && obtain top: x2 in x with for all x: {F:x} <= {F:x2} by extremum
    && hence sum[x] {F:x} <= size(x) * {F:x2} by top
show {F:x} > 0 && obtain one: x2 in x with {F:x2} > 0 by logic && hence {F:x} > 0 by one
show {A} {~} {C} && {A} && {~} {B} by nonneg && {~} {C} by nonneg
show {A} {~} {A} + {B} + {C} && {A} && {~} {A} + {B} by nonneg && {~} {A} + {B} + {C} by nonneg
show {A} * {A} {~} 0 && case {A} > 0 && have {A} * {A} {~} 0 by nonneg && case {A} {~} 0
    && have {A} * {A} {~} 0 by nonneg
show {Z} && case {Y} && have {Z} by logic && case not {Y} && have {Z} by logic
show {Y} && suppose hyp: {Y} && have same: {Y} by hyp && end && have {Y} by same
show {Y} && suppose hyp: not {Y} && have 0 = 1 by hyp, nonneg
show {Y} iff {Z} && suppose one: {Y} && have {Z} by one, nonneg && end && suppose two: {Z}
    && have {Y} by two, nonneg
show {F:x} {~} 0 && fix x && suppose hyp: {F:x} > 0 && have {F:x} >= 0 by hyp
show {F:x0} {~} 0 && fix x && have each: {F:x} {~} 0 by nonneg && end && have {F:x0} {~} 0 by each
show {M} <= {N} && fix i in {M}..{N} && have inside: {M} <= {N} by logic && end && have {M} <= {N} by inside
show {T:{A}} {~} 0 && fix z in positive && have each: {T:z} {~} 0 by nonneg && end
    && have {T:{A}} {~} 0 by each(z := {A})
show x0 = x1 && fix x && obtain same: x2 in x with x2 = x by logic && end && have x0 = x1 by logic
show for all j in natural: {U:j} {~} 0 && have first: {U:0} {~} 0 by nonneg && fix j in natural
    && suppose hyp: {U:j} {~} 0 && have {U:(j+1)} {~} 0 by hyp, nonneg && end && end
    && have for all j in natural: {U:j} {~} 0 by induction
show for all j in natural: sum[i = 1..j] {A} = j * {A} && have sum[i = 1..{M}] {A} = {M} * {A} by algebra
    && fix j in positive integer && suppose hyp: sum[i = 1..j] {A} = j * {A}
    && have sum[i = 1..j+1] {A} = (j + 1) * {A} by hyp && end && end
    && have for all j in natural: sum[i = 1..j] {A} = j * {A} by induction
show for all j in natural: j {~} {M} by induction
show for all j in integer: j >= 0 by induction
show all: {U:n} {~} 0 && case n = 0 && have {U:n} {~} 0 by nonneg && case n > 0
    && have {U:(n-1)} {~} 0 by all(n := n - 1) && hence {U:n} {~} 0 by nonneg
show all: {U:n} {~} {A} && have {U:n} {~} {A} by all(n := {N})
assume one: {F:x} != 0 && assume two: {G:x} > 1 && show sum[x] {F:x} * ({G:x} - 1) {~} 0 by one, two
assume each: for all i in {M}..{N}: sum[x] ({F:x} - i)^2 <= 5 && show {M} {~} {N} by each
assume whole: {F:x} in integer && show sum[x] floor({F:x}) * (1/floor({F:x})) {~} size(x) by whole
show sqrt({A}/({A} + u) + u/({A} + u) - 1) {~} 0 by nonneg
assume each: for all i in 1..n: for all n in natural: {U:n} {~} 0 && show {U:{M}} {~} 0 by each(n := {M})
show H({J}) <= log(size(y)) && obtain new: R random with H(R) = H({J}) by copy({J})
    && hence H({J}) <= log(size(y)) by most-of-variable(X := R)
show I({J}; {K}) {~} 0 && obtain new: R random with H(R, {L}) = H({J}, {L}) and I(R; {K} | {L}) = 0
    by copy({J} | {L}) && hence I({J}; {K}) {~} 0 by shared, chain
show exists x: for all x': {F:x'} + {A} <= {F:x} + {B} by extremum
show one: {Y} by two && show two: {Y} by logic
show one: {Y} && have {Y} by one
show one: {Y} && show two: {Y} by one && proof one && have {Y} by two
show one: {A} >= {A} by algebra && assume extra: {Y} && show two: {Y} by extra && separately && let a: real
    && show a > 0 by two
assume hyp: {A} < {A} && show {Y} by hyp
separately && let t: real && let A, B: table (0, 0): t, (1, 0): 1/2 - t, (1, 1): 1/2
    && show H(A) {~} H(B) by definition
separately && let A, B: table (0, 0): 1/2, (1, 0): 1/4, (1, 1): 1/4
    && show I(A; B) {~} H(B) - 1/2 by definition
separately && let t: real && let A, B: table (0, 0): t, (1, 1): 1 - t && show I(A; B) {~} 0 by shared
"""
