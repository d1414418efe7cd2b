## The microscope

microscope = Microscope
microscope-hint = Follow one sample through every equation, with its real numbers
microscope-sample = Sample to follow
stages = Stages
previous-stage = Previous stage
next-stage = Next stage
phase-forward = Forward
phase-loss = Loss
phase-backward = Backward
phase-gradients = Gradients
phase-update = Update
stage-z = Layer { $layer }: weighted sums
stage-label-mean = mean
stage-label-sample_update = sample
stage-label-batch_update = batch
stage-a = Layer { $layer }: activation
stage-loss = The loss
stage-delta = Layer { $layer }: error term δ
stage-gradient = Gradients into layer { $layer }
stage-mean = Batch mean and penalty
stage-sample_update = Update for this sample alone
stage-batch_update = Update for the next batch
after = after
decimals = Decimal places
decimals-count = { $count } places
matrix-description = A { $rows } by { $columns } matrix. Arrow keys choose a cell.
invalid-target = Cross-entropy needs y to be probabilities, from 0 to 1.
formula-tanh = tanh({ $plain })
formula-sigmoid = 1 / (1 + exp(−{ $z }))
formula-relu = max({ $plain }, 0)
formula-leaky_relu = max({ $plain }, 0.01 × { $z })
formula-elu = max({ $plain }, 0) + exp(min({ $plain }, 0)) − 1
formula-gelu = 0.5 × { $z } × (1 + tanh(√(2/π) × ({ $plain } + 0.044715 × { $z }³)))
formula-silu = { $plain } / (1 + exp(−{ $z }))
formula-step = [{ $plain } > 0]
formula-softplus = ln(1 + exp({ $plain }))
formula-gaussian = exp(−{ $z }²)
formula-sine = sin({ $plain })
formula-linear = { $plain }
formula-softmax = exp({ $plain }) / Σ exp({ $plain })

## Notation, neurons and weights

notation = Notation
bias-unit = Bias unit: always 1
bias-input = a bias multiplies 1
chain-rule = Chain rule
through-softmax = through softmax's Jacobian
sum-of-paths = Σ weight × δ over { $count } paths
response-description = The activation function, with this neuron's place on it and the tangent there.

## Hidden space

hidden-space = Hidden space
space-description = The data and the input grid as the chosen layer sees them.
space-layer = Layer
space-side = Before or after the activation
space-z = before
space-a = after
space-logistic = Here the output layer is logistic regression.
space-components = Two principal components: { $percent }% of the variance
space-one-unit = One unit. The points are spread out to be seen.
space-two-units = The first unit across, the second up

## Rewinding, forking and sharing

drag-to-rewind = Drag along the curve to look back
viewed-step = At step
replaying = Replaying
return-to-current-step = Back to now
to-latest = See the latest
later-steps-preserved = Going on from step { $step }. The run to step { $last } is kept under My networks.
fork = Fork
fork-hint = Copy the network at this step, to try something else beside it
forked = This is the fork. Change one thing and press Play: the original trains too, in green.
forked-at = forked at step { $step }
compare = Compare with the open network
compared-original = Original
compared-fork = Fork
swap = Show the other network
stop-comparing = Stop comparing
share = Share

## Worked examples

examples = Worked examples…
example-mazur = Mazur's backpropagation
example-ng_and = Ng's AND
example-ng_or = Ng's OR
example-ng_not = Ng's NOT
example-ng_xnor = Ng's XNOR
example-perceptron_nand = The perceptron's NAND
example-saturated_squared = Saturated neuron, squared loss
example-saturated_cross_entropy = Saturated neuron, cross-entropy

## Diagnosis

diagnosis = Diagnosis
progress-early = It is too early to tell whether this network learns. No fault has shown so far.
progress-learning = The training loss is falling, and no fault shows.
progress-stalled = The training loss is hardly falling any more, although no known fault shows. The data may be noisy, the network too small for it, or the run in a local minimum that another seed avoids.
progress-fitted = The network fits its training data, and no fault shows.
diagnostic-onset = See step { $step }, where it began
apply-remedy = Apply
apply-remedy-hint = Goes back to step { $step }, and makes this change
delta-legend = Root mean square of δ in each layer
fault-dead_relus-message = In layer { $layer }, { $percent }% of the neurons give 0 for every sample checked, so no gradient reaches their weights.
fault-saturation-message = In layer { $layer }, { $percent }% of the values lie where the activation is flat, so almost no δ gets through.
fault-vanishing_delta-message = δ in layer { $layer } is only { $amount } times as large as at the output, so the early layers hardly learn.
fault-exploding_delta-message = δ in layer { $layer } is { $amount } times as large as at the output, so no one rate suits all the layers.
fault-identical_neurons-message = In layer { $layer }, { $percent }% of the neurons only repeat another: they have the same weights, and so add nothing.
fault-high_rate-message = The training loss, now { $amount }, jumps up instead of settling: the steps overshoot.
fault-overfitting-message = The loss on held-out samples has risen to { $amount } while the training loss has fallen: the network is learning the noise.
fault-generalization_gap-message = The network fits its training samples, but does { $percent } percentage points worse on the test samples.
fault-not_learning-message = The training loss, { $amount }, is hardly falling, and is little or no better than always giving the same answer.
fault-unreachable_targets-message = { $percent }% of the targets lie outside the range of the output’s activation, so no weights can reach them.
fault-step_function-message = Layer { $layer } uses the step function, which is flat on both sides of its jump. So f′ = 0, δ = 0 there and in every earlier layer, and gradient descent cannot move their weights.
remedy-lower_rate = Go back to before it began, and lower the learning rate to { $learning_rate }.
remedy-higher_rate = Raise the learning rate to { $learning_rate }.
remedy-leaky_relu = Go back to before it began, and use leaky ReLU, whose slope is never 0.
remedy-tanh = Use tanh in the hidden layers: its slope reaches 1, so less of δ is lost.
remedy-new_weights = Start again from Xavier's random weights.
remedy-scale_inputs = The inputs are large. Scale them to about ±1; an uploaded table is scaled for you.
remedy-no_penalty = The penalty holds the weights near 0. Go back to before it began, and turn it off.
remedy-larger_network = Try two wide layers of tanh, with Adam at a rate of { $learning_rate }.
remedy-other_inputs = The network is large and its settings are usual, so these inputs may not determine the target. Try others.
remedy-train_longer = The network is large and its settings are usual. A hard task can stay at this level for thousands of steps, so train longer.
remedy-output_activation = Give the output an activation that suits the targets: linear for amounts, sigmoid or softmax for classes.
remedy-l2 = Go back to before it began. Stop there, or go on with an L2 penalty of { $l2 }.
remedy-more_data = Train on more samples: add some, or keep fewer for testing.
remedy-sigmoid = Use the sigmoid, a smooth step whose slope is never 0.
remedy-no_schedule = The schedule has made the learning rate too small. Switch it off.
remedy-no_dropout = Dropout removes most of a layer at each step. Switch it off, or lower it.

## Checking one's own numbers

check = Check
