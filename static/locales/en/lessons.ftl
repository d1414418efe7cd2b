## The list

lessons-title = glassnet: lessons
course-title = From one neuron to automatic differentiation
course-explained = Each lesson takes about ten minutes. You predict what will happen, and then try it on a real network.
steps-done = { $done } of { $steps }
lesson-done = Done
begin = Start
continue-lesson = Go on
repeat-lesson = Again
lesson-file-issue = { $file }, line { $line }: { $message }

## A step

predict = Predict.
task-heading = Try it.
your-answer = Your answer
check-answer = Check
answer-incorrect = Not yet
check-failed = Your work could not be checked. Trying again…
goal-met-values = When you met the goal:
goal-met = Done.
as-predicted = Done, and you predicted it.
not-as-predicted = Done, but not as you predicted.
step-removed = This step is no longer in the lesson.
image-unavailable = The image { $name } could not be loaded.
enlarged-image = Image
write-lessons = Write lessons
restart-step = Start over
skip = Skip
next-step = Next
finish-lesson = All lessons
neuron-figure = A nerve cell: dendrites lead to the cell body, and the axon leaves it
dendrites = dendrites
cell-body = cell body
axon = axon
fact-train_loss = Training loss
fact-test_loss = Test loss
fact-train_accuracy = Training points right
fact-test_accuracy = Test points right
fact-step = Steps
fact-last_step = Steps trained
fact-epoch = Epochs
fact-parameters = Weights and biases
fact-hidden_layers = Hidden layers
fact-delta_ratio = First δ ÷ output's δ
fact-initial_delta_ratio = First δ ÷ output's δ, at the start
fact-learning_rate = Learning rate
fact-batch_size = Batch size
fact-optimizer = Optimiser
fact-l2 = L2 penalty
fact-validation_loss = Validation loss
fact-validation_accuracy = Validation points right
fact-epochs_from_best = Epochs from the best step
fact-epochs_after_best = Epochs trained past the best step
fact-early_stopping = Early stopping, in epochs
fact-l1 = L1 penalty
fact-zero_weights = Weights that are 0
fact-dropout = Dropout
fact-schedule = Rate schedule
fact-init = First weights
fact-init_scale = σ of the first weights
fact-width = Units in the widest layer
fact-samples = Training points
fact-largest_error = Largest error
fact-terms = Terms
fact-symbolic_size = Symbols in the derivative
fact-point = x
fact-marks = Your best mark

## Exercises

exercises = Exercises
exercise-forward = Forward pass
exercise-forward-summary = Shapes, z, a and the loss, in numbers that you can do in your head.
exercise-backward = A whole step
exercise-backward-summary = Forward, δ back, the gradients and the updated weights, with ReLU.
exercise-sigmoid = With sigmoids
exercise-sigmoid-summary = A whole step with sigmoids and cross-entropy. Bring a calculator.
practise-one = Do one
sentence-separator = { " " }
problem-statement = { $hiddenCount ->
        [0] The output is { $output }.
        [1] The hidden layer is { $hidden } and the output is { $output }.
       *[other] The hidden layers are { $hidden } and { $second }, and the output is { $output }.
    }
given-squared = The loss is L = ½ (a − y)².
given-cross_entropy = The loss is L = −y ln a − (1 − y) ln(1 − a).
statement-precision = You may round every result to { $count } decimal places.
statement-learning-rate = The learning rate is { $rate }.
part-forward = Forward
part-backward = Backward
part-update = After one update
shape-of = shape
updated = new
asked-shape = Shape of W{ $layer }, number { $cell }
asked-z = z of layer { $layer }, number { $cell }
asked-a = a of layer { $layer }, number { $cell }
asked-loss = The loss
asked-delta = δ of layer { $layer }, number { $cell }
asked-dW = Gradient of W{ $layer }, number { $cell }
asked-db = Gradient of b{ $layer }, number { $cell }
asked-new_W = New W{ $layer }, number { $cell }
asked-new_b = New b{ $layer }, number { $cell }
submit-answers = Hand in
submit-blanks-warning = Hand in with { $blanks } left empty?
graded-exercises = Marked:
submit-once-hint = Each sheet is handed in once. Empty boxes: { $blanks }.
fix-fields = A marked box does not hold a number. Correct or empty it, then hand in.
score = Score: { $percent }%
verdict-right = Right
verdict-follows = Right, given your earlier numbers
verdict-repeated = The same mistake again, which costs no further mark.
verdict-wrong = The right answer
verdict-blank = Left blank
open-in-microscope = Open in the microscope
another-exercise = Another network

## For the teacher

progress = Progress
last-step = Last at
common-mistakes = Common mistakes
no-mistakes = No known mistakes so far
student-count = { $count } { $count ->
        [one] student:
       *[other] students:
    }
grades-csv = Marks as CSV
worksheets = Worksheets
worksheet-count = Sheets
worksheet-seed = Set number
print = Print
student-name = Name
sheet = Sheet { $set }-{ $number }
answer-key-title = Key to sheet { $set }-{ $number }
