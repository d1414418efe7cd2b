## Both labs

formula = Formula
lab-examples = Examples…
type-formula = Type a formula, or choose an example.

## Gradients

gradients-title = glassnet: every way to a gradient
lab-example-baydin = Two inputs (Baydin et al.)
lab-example-neuron = A logistic neuron (Qiu)
lab-example-shared = A shared result
lab-example-repeated = Constants and repeats
lab-example-branch = A branch
lab-example-logistic = The logistic map
parsed-formula = Read as
methods = Value and gradient
with-respect-to = Differentiate by
by-each-method = ∂f/∂{ $name } by each method
method-reverse = Reverse mode
method-forward = Forward mode
method-symbolic = Symbolic
method-central_difference = Central difference
method-forward_difference = Forward difference
method-backprop = Backpropagation
method-autodiff = Autodiff
not-defined = undefined
at-corner = This point is exactly on a corner or a jump, where f may have no derivative. Autodiff follows a convention there, and the differences see the slopes on either side, so they need not agree.
formula-help = You can type 2x, x², ½, |x|, pi, exp, ln, lg, log2, sqrt, sin, sinh, arctan and their kin, max, min, σ(z) or any activation, if(x > 0, a, b), and named parts: u = x y; u + sin(u).
gradient-views = Ways to a gradient
tab-automatic = Automatic
tab-graphs = Static and dynamic
tab-symbolic = Symbolic
tab-numerical = Numerical
tab-network = On a network
tab-step = A training step
mode = Mode
from-start = From the start
previous-tape-step = Back
next-tape-step = Next
graph-description = The computation graph. The line below it writes out each step.
graph-too-large = With { $count } nodes, this graph is too large to draw.
legend-reverse = A box holds a value, an edge its local derivative, and under a box is ∂f/∂(that box).
legend-forward = A box holds a value, an edge its local derivative, and under a box is its derivative by { $name }.
costs = The whole gradient takes { $reverse } multiply-adds in reverse mode (passes: 1), and { $forward } in forward mode (passes: { $passes }).
value-input = An input.
value-computed = The forward pass computes the value, and notes the local derivative on each edge that comes in.
adjoint-paths = { $count ->
        [0] The backward pass starts at the result.
        [1] Multiply along the path.
       *[other] { $count } paths meet here: multiply along each, then add.
    }
static-title = Static graph: { $count } nodes.
static-times = Built once in { $build } µs, then { $run } µs for the gradient at each point.
static-explained = Constants are folded and repeats are shared. It cannot change, so it holds both sides of a branch.
dynamic-title = Dynamic tape: { $count } nodes.
dynamic-times = Recorded afresh at each point: { $run } µs with the gradient.
dynamic-explained = It holds only what ran. Choose the example with a branch, and make x negative.
unlisted-network = A network that is not in the list
step-compile = Trace and compile, once
step-static = Static step ({ $executor })
step-dynamic = Dynamic step (NumPy)
step-ratio = Dynamic ÷ static
step-measured = Best of five runs, with a batch of { $batch }.
step-reduced = Training uses { $total }, which would take too long to time.
step-legend = Each row is an operation and its shape; @ is a matrix product. Point at a row to see what feeds it. θ is all parameters, g their gradient, α the learning rate, t the step count, s the optimiser's state, and ′ marks a new value.
step-phase-forward = Forward pass
step-phase-backward = Backward pass
step-phase-update = Update
step-operations = { $count } operations
step-omitted = … and { $count } more.
too-large-to-show = Written out, this derivative is too large to show. That is expression swell.
symbolic-size = Written out it takes { $size } symbols. The tape that gives every derivative has { $tape } nodes.
swell-title = Expression swell
swell-explained = Put the logistic map, 4x(1 − x), into itself, again and again. A written formula must repeat what a tape stores once.
swell-x-axis = times nested
swell-symbolic = Symbols in the derivative
swell-tape = Nodes on the tape
no-variables = This formula has no variable.
numerical-explained = The error of each difference for ∂f/∂{ $name }. Going left, it falls with Δx or Δx², until rounding takes over and it climbs again. A gap is an error of exactly 0, or a step outside f's domain.
numerical-description = The error of forward and central differences against Δx, on logarithmic axes.
slope = Slope { $order }
rounding-floor = Rounding floor
first-network = The playground's first network, untrained
compared-on = The gradient of the risk over the first { $samples } training samples, for { $shown } of { $total } parameters. Autodiff joins in for small networks.
kink = kink
kink-explained = In the rows marked “kink”, a ReLU or the L1 penalty turns its corner, or a step function jumps, within Δx. Backpropagation takes one side's slope and the difference spans both sides, so neither is wrong. These rows are left out of the largest difference.
largest-difference = Largest difference
cost = Cost
cost-passes = { $cost } passes
cost-operations = { $cost } nodes
time = Time

## Approximation

approximation-title = glassnet: universal approximation
function-wave = A wave
function-wiggle = Nielsen's wiggle
function-bump = A bump
function-corner = A corner
function-root = A square root
function-jump = A jump (not continuous)
draw-function = Draw
drawn-function = Draw f on the large plot below
drawn-points = f is the drawn line.
not-trained = Not trained yet
term-count = Terms, m
phi = Activation, φ
epsilon = Tolerance, ε
approximation-method = How to get F
way-construct = Construct
way-hand = By hand
way-train = Train
way-construct-explained = No training: one term is a constant, and each other is a step as high as f rises across it. The steps crowd where f moves most. Raise m until F lies within the band.
way-relu-explained = No training: one term is a constant, and each other bends the line so that it passes through a point of f. Raise m until F lies within the band.
way-hand-explained = Drag a handle under “The terms”, or use the arrow keys: sideways to place it, up and down for its v. A step up and a step down make a bump.
way-train-explained = An ordinary 1-m-1 network learns 101 points of f with Adam, from random steps. Its output bias adds a constant.
term-height = v of term { $index }
term-centre = Place, −b/w
term-steepness = w
term-handle = Term { $index }
clear-terms = Flatten
restart-training = Start again
open-in-playground = Open in the playground
promises-title = What the theorem promises
promises = Let φ be continuous, bounded, increasing and not constant. For any continuous f on [0, 1] and any ε > 0, some m and some v, w and b keep F within ε of f everywhere.
does-not-promise-title = What it does not
does-not-promise = That m is small, that training finds F, or that F is right outside [0, 1]. A jump is out of reach. ReLU is unbounded, so it needs a later version of the theorem.
drawing-description = Draw f here. The arrow keys move the pen, and with Shift they draw.
sum-title = f and the sum F
terms-title = The terms
errors-title = Largest error against m
largest-error = Largest error
within-band = within the band
outside-band = outside the band
your-sum = This F
