"""The kernel: derives each step from its reasons, for every finite alphabet.

Read it in this order:

    normal forms          signs, ring, constants, functions, logic, binders
    what a formula means  definitions, lowering, definedness
    inference             linear, rows, arithmetic, axioms, facts, tidying, lemmas, search, replacing, context
    proofs                citation, principles, steps, proofs

`matching`, `views` and `relevance` only make suggestions, which the rest checks.
"""
