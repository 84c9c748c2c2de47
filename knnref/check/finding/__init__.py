"""Find the call by trying it.

1. `candidates` lists the functions and methods that could be a kNN, alone or in a chain.
   Last come the excerpts, which are functions made of a script's statements.
2. `roles` deals the rows, the labels, the new points and k to their parameters, in every order.
   `settings` fills the others, and `usage` tells both what the author's own calls pass.
3. `forms` writes each deal as a recipe, in each of the usual `layouts` of the data.
4. `tries` runs those on a small problem with an obvious answer, `retries` runs them on other data,
   and `search` takes the best.
5. `extras` adds what else the author offers, such as probabilities.

Names only put the tries in order, and let `blame` say whether a kNN that fails them all is wrong.
"""
