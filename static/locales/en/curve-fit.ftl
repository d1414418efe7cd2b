fit = Network
fit-sum = Sum + b
true-curve = True curve
fit-terms = Terms w·a
fit-terms-of-z = Terms of z
show-terms = Each neuron's term
fit-description = The network's output against its one input, with the data. Arrow keys move a cursor, and Enter clicks there.
