## Every page

page-title = glassnet: a neural network playground
docs-title = glassnet API
missing-title = There is no page at this address
needs-script = glassnet needs JavaScript.
nav-playground = Playground
nav-gradients = Gradients
nav-approximation = Approximation
api-docs = API
other-language = 中文
theme-light = Light theme
theme-dark = Dark theme
close = Close
loading = Loading
reload = Reload
chunk-load-failed = A part of this page could not be loaded.
input-image = The image that the network is given
copy = Copy
copied = Copied
needs-number = This is not a number. Type one such as 0.5, 1/2 or 45%, or press Escape.
needs-at-least = Enter a number of at least { $min }.
needs-at-most = Enter a number of at most { $max }.
number-ambiguous = “{ $text }” can be read in two ways. Write decimals with a point, and thousands with no separator.
result-stale = No result until the field is confirmed: press Enter, or Escape to cancel.
result-failed = There is no result for this input.
result-none = No result yet.
not-sent = That did not reach the server. It answers again now, so try once more.
loss-changed = The loss was changed to suit the output's activation: { $loss }.
needs-integer = Enter a whole number from { $min } to { $max }.

## Notices

server-failed = The server could not do that.
unreachable = The server cannot be reached.
disconnected = The connection to the server is lost. Reconnecting…
no-socket = The live connection could not be opened. If the server is behind a proxy, the proxy must pass WebSockets on: see “Behind a proxy” in docs/server.md.
invalid-url = This link could not be used: { $reason }
share-not-found = There is no such shared network. It may have been withdrawn, or the link may be incomplete.
network-not-found = That network is not on this server, so here is a new one.
previous-run-preserved = The run that you left is kept under My networks.
paused-target = Paused: the training loss has reached your target.
paused-early_stopping = Stopped early: the validation loss has not improved for { $epochs } epochs. It was lowest at step { $step }.
to-best-step = Return to the best step
best-step = best
paused-idle = Paused, because nobody was watching.
paused-error = Paused, because the server could not go on training.
diverged-learning_rate = Training diverged: the numbers overflowed at step { $step }, so the network stays at the step before. With a learning rate of { $rate }, each update overshoots more than the last. Rewind or reset, then lower the rate.
diverged-penalty = Training diverged: the numbers overflowed at step { $step }, so the network stays at the step before. With this L2 penalty each step multiplies the weights by 1 − αλ = { $factor }. Rewind or reset, then lower λ or the rate.

## Training

training = Training
play = Play
pause = Pause
reset = Reset to the first weights
seek-to-divergence = Go back
undo = Undo the last fresh start
new-seed = New seed: other first weights
one-step = Step
one-epoch = Epoch
epoch = Epoch
step = Step
speed = Speed
speed-steps = { $rate } { $rate ->
        [one] step/s
       *[other] steps/s
    }
speed-epochs = { $rate } { $rate ->
        [one] epoch/s
       *[other] epochs/s
    }
speed-unlimited = Flat out

## Settings

settings = Training settings
more = More
learning_rate = Learning rate
batch_size = Batch size
batch-all = All
optimizer = Optimiser
optimizer-sgd = SGD
optimizer-momentum = Momentum
optimizer-nesterov = Nesterov
optimizer-adagrad = AdaGrad
optimizer-rmsprop = RMSProp
optimizer-adam = Adam
optimizer-adamw = AdamW
l2 = L2 penalty
l1 = L1 penalty
dropout = Dropout
schedule = Rate schedule
schedule-none = Constant
schedule-step = Steps
schedule-exponential = Exponential
schedule-cosine = Cosine
schedule_epochs = Schedule epochs
schedule_gamma = Factor γ
early_stopping = Early stopping
option-off = off
coefficients = Coefficients
options-in-use = { $count } in use
momentum = Momentum μ
beta1 = Decay β₁
beta2 = Decay β₂
weight_decay = Weight decay
l1_update = L1 update
l1_update-proximal = Exact zeros
l1_update-subgradient = Subgradient
loss = Loss
loss-cross_entropy = Cross-entropy
loss-squared = Squared
init = First weights
init-xavier = Xavier
init-he = He
init-normal = Normal
init-uniform = Uniform ±0.5
init-zeros = All zero
init_scale = Their σ
seed = Seed
dtype = Precision

## Data

data = Data
dataset-circle = Circle
dataset-xor = XOR quadrants
dataset-gaussians = Two Gaussians
dataset-moons = Moons
dataset-spiral = Spiral
dataset-spirals3 = Three spirals
dataset-blobs3 = Three blobs
dataset-slope = Slope (regression)
dataset-hills = Hills (regression)
dataset-sine_1d = Sine (one input)
dataset-steps_1d = Steps (one input)
dataset-and_gate = AND gate
dataset-or_gate = OR gate
dataset-nand_gate = NAND gate
dataset-not_gate = NOT gate
dataset-xor_gate = XOR gate
dataset-xnor_gate = XNOR gate
dataset-given = Your data
draw-points = Click in your own points
preset = Suggest a network
preset-hint = Layers and settings that learn this data within { $epochs } epochs
samples = Points
noise = Noise
test-fraction = Kept for testing
validation-fraction = Kept for validation
features = Input features
split-counts = { $train } for training, { $test } for testing
split-counts-validation = { $train } for training, { $validation } for validation, { $test } for testing

## The diagram

network = Network
show = Show
hidden-layers = { $count } hidden { $count ->
        [one] layer
       *[other] layers
    }
add-layer = Add a hidden layer
remove-layer = Remove the last hidden layer
add-neuron = { $layer }: add a neuron
remove-neuron = { $layer }: remove a neuron
units-of = { $layer }: neurons
activation-of = { $layer }: activation
layer-input = Input ({ $layer })
layer-hidden = Layer { $layer }
layer-output = Output ({ $layer })
input-named = Input { $name }
neuron-named = { $layer }, neuron { $unit }
strip-of = { $layer }, { $units } units
activation-tanh = tanh
activation-sigmoid = sigmoid
activation-relu = ReLU
activation-leaky_relu = leaky ReLU
activation-elu = ELU
activation-gelu = GELU
activation-silu = SiLU
activation-step = step
activation-softplus = softplus
activation-gaussian = Gaussian
activation-sine = sine
activation-linear = linear
activation-softmax = softmax
paint-a = One sample's activations; edges carry { $w }·a forward
paint-delta = One sample's δ; edges carry { $w }·δ back
paint-weights = Weights and biases. Click one to edit it
paint-gradients = Gradient of the risk over the training set
paint-matrices = A row for each neuron, a column for each input
paint-axes = Click an edge or a bias to make it an axis
matrix-of = { $layer }: a heat map of its { $units } × { $inputs } weights
first-layer-images = The weights of { $count } neurons of the first layer, as images
preview-weights = Its weights
preview-sensitivity = ∂z/∂x at this image
zero-weights = { $count } of { $total } weights are 0
dropped-legend = × dropped for this sample at the next step
distributions = Distributions of z, a, δ and W in each layer
parameter-count = { $count } parameters
edges-description = The edges between the layers. Open a neuron to read and edit its weights.
flow-forward = the signal goes forward →
flow-backward = ← δ comes back
sample = Sample
sample-named = sample { $sample }
sample-custom = your sample
bias = Bias
this-neuron = This neuron
bias-of = { $neuron }: bias
weight-from = Weight from input { $input }
drag-weight = Slider of weight { $input }
drag-bias = Slider of b
value = Value
times-input = × input
go-to-neuron = Neuron
go-to-input = Input

## Output

output = Output
show-test = Test points
class = Class { $label }
click-to-select = Click a point
click-to-add = Click to add
clear-points = Clear the points
map-first-output = The first output only
map-slice = Others at their mean
single-sample = There is one sample. Training moves each output, the bar, towards its target, the line.
single-output = Output { $unit }
single-target = target { $value }
map-description = The network's output over the plane, with the data. Arrow keys move a cursor, and Enter clicks there.
curve = Curve
curve-description = The curve, and the step on show
measure-loss = Loss
measure-accuracy = Accuracy
measure-delta = Size of δ
log-scale = Log scale
axis-step = step
axis-epoch = epoch
axis-switch-from-step = The axis counts steps. Count epochs
axis-switch-from-epoch = The axis counts epochs. Count steps
curve-empty = Training draws the curve here
accuracy-suffix = right
split-train = Train
split-validation = Validation
split-test = Test
penalty = Penalty
weights-edited = { $count } { $count ->
        [one] weight
       *[other] weights
    } edited

## Saved networks and code

name = Name
unnamed = Unnamed network
save-as-step = Save this screen as a step
my-networks = My networks
no-networks = Nothing yet. A network is saved as soon as you train or change it.
new-network = New network
import-file = Import JSON or ONNX
network-progress = epoch { $epoch }, loss { $loss }
show-more = Show more
open = Open
delete = Delete
delete-permanently = Delete for good
export = Export
not-an-export = “{ $name }” is not a JSON export of a network, or it has been altered: { $reason }
gradient-fault-marker = Wrong gradient
own-images = Your images
with-weights = Start from the current weights

## Real data

data-generated = Shapes
data-tables = Real
dataset-iris = Iris
dataset-wine = Wine
dataset-penguins = Penguins
dataset-digits = Digits
dataset-mnist = MNIST
dataset-size = { $samples } × { $columns }
upload-table = Your own table
change-columns = Choose other columns
predicts = Predicts “{ $target }” from { $columns } { $columns ->
        [one] column
       *[other] columns
    }.
left-out = Left out: { $columns }.
left-out-id = an id
left-out-text = free text
left-out-empty = empty
left-out-other_target = another target
left-out-not_chosen = not used
without-target = { $count } { $count ->
        [one] row has
       *[other] rows have
    } no target and cannot be used.
credit = Data: { $credit }. { $licence }.
panel-results = Results
panel-worst = Worst
panel-map = Map
panel-weights = Weights
panel-try = Try
panel-draw = Draw
panel-hidden-space = Hidden
landscape = Landscape
panel-landscape = Landscape
axis-x = Column across
axis-y = Column up
from-test-split = from the test split

## In a class

nav-class = Class
class-title = glassnet: class
challenge = Challenge
teacher-paused = Your teacher has paused the class.
students-network = { $name }'s network
guest-limit = Too many visitors have shared networks open. This page opens as soon as there is room.
too-many-pages = You have too many glassnet pages open. Close one to use this one.

## Faults

fault-dead_relus = Dead ReLUs
fault-saturation = Saturation
fault-vanishing_delta = Vanishing δ
fault-exploding_delta = Exploding δ
fault-identical_neurons = Identical neurons
fault-high_rate = Rate too high
fault-overfitting = Overfitting
fault-generalization_gap = Generalises poorly
fault-not_learning = Not learning
fault-unreachable_targets = Out of range
fault-step_function = Cannot learn

## Lessons

nav-lessons = Lessons
hint-lesson = New to this? Start with lesson 1.
layout = Layout
layout-basic = Basic
layout-full = Full
layout-basic-hint = The essentials, with captions
layout-full-hint = Every setting and view
present = Present on a projector
present-load-failed = The projector layout could not be loaded. Reload the page when you are back online.
stop-presenting = Stop presenting
maximize-panel = Maximise: { $panel }
restore-panel = Restore: { $panel }
panel-name-data = Data
panel-name-network = Network
panel-name-output = Output
panel-name-loss = Curve
panel-name-microscope = Microscope
introduction-paused = Press ▶ to train a neural network.
introduction-paused-detail = It learns to tell the blue dots from the orange ones.
introduction-classes = It learns to tell which class each example belongs to.
introduction-regression = It learns to predict a number from its inputs.
introduction-solved = It gets every training example right.
introduction-solved-detail = Pick another pattern, or open the microscope.
introduction-playing = The network is learning.
introduction-playing-detail = It adjusts its weights to make fewer mistakes.
basic-data = Pick a pattern
basic-output = The network's answer
basic-loss = Error
basic-train = Dots it learns from
basic-test = Dots it has not seen
basic-examples-train = Examples it learns from
basic-examples-test = Unseen examples
basic-bias = bias
basic-weight-from-input = weight from { $name }
basic-weight-from-neuron = weight from neuron { $unit }
basic-inputs = Inputs
basic-layer-input = Position
paint-images = Each square is one neuron's weights, as an image
basic-layer-output = Answer
basic-x1 = across
basic-x2 = up
caption-neuron = A neuron.
caption-neuron-detail = Its picture shows what it says for each position.
caption-neuron-inputs = Its picture shows what it says as the inputs vary.
caption-neuron-value = Its number is what it says for one example.
caption-strip = A layer.
caption-strip-detail = Each stripe is one neuron.
caption-click = Click a neuron to get its sliders.
caption-tap = Tap a neuron to get its sliders.
caption-matrix = Weights.
caption-matrix-detail = Each cell is one weight, and each row belongs to one neuron. Blue adds, orange subtracts.
caption-edge = A weight.
caption-edge-detail = It mixes one neuron into the next. Blue adds, orange subtracts, and thicker is stronger.
caption-colors = Dots are the examples.
caption-colors-detail = The background is the colour that the network would guess there.
caption-enlarged = One neuron's picture.
caption-enlarged-detail = Its value is high where it is blue, and low where it is orange.
caption-curve = It falls as the network learns.
sweep = Sweep
