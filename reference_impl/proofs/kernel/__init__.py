"""The kernel: derives each step from its reasons, for every finite alphabet.

Read it in this order:

    normal forms          work, signs, ring, constants, functions, logic, sorts, binders, domains
    what a formula means  definitions, scoping, outcomes, existence, integrals, definedness, denials,
                          operations, preparing, indexing, lowering
    inference             linear, rows, comparisons, terms, axioms, facts, tidying, lemmas, derivation,
                          replacing, elementary, integrands, convergence, claims, goals, context
    proofs                citation, principles, tables, steps, assistance, walk

All of this folder is trusted. What it takes from `hints` only suggests, and is checked here.
"""
