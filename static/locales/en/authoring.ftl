## The list of files

editor-own-lessons = Your lessons
editor-built-in-lessons = Built-in lessons
editor-no-lessons = You have no lessons yet. Start a new one, or copy a built-in lesson and change it.
editor-new-lesson = New lesson
editor-copy-lesson = Copy a lesson
editor-copy = Copy
editor-edit = Edit
editor-start = Start writing
editor-replace-built-in = Students get it in place of the built-in lesson
editor-replaced = replaced by yours
editor-step-count = Steps: { $count }
editor-issue-count = Problems: { $count }
editor-not-found = There is no lesson file { $name }.

## The editor

editor-saved = Saved
editor-unsaved = Unsaved changes
editor-never-saved = Not saved yet
editor-save = Save
editor-undo = Undo
editor-view = View
editor-form = Form
editor-yaml = YAML
editor-form-unavailable = The form returns once the YAML is valid and has a list of steps.
editor-conflict = This lesson has been saved elsewhere since you opened it. Your changes are still here, and are not saved.
editor-conflict-deleted = This lesson has been deleted since you opened it. Your version is still here.
editor-keep-both = Continue as a copy
editor-load-saved = Load the saved one
editor-save-mine = Save mine
editor-save-mine-warning = Overwrite the other version
editor-step-number = Step { $number }
editor-line-number = Line { $number }
editor-has-issue = Has a problem
editor-text-language = Writing in
editor-language-en = English
editor-language-zh = 中文
editor-lesson = Lesson
editor-lesson-title = Lesson title
editor-lesson-summary = Summary
editor-steps = Steps
editor-new-step = New step
editor-add-step = Add a step
editor-move-up = Move this step up
editor-move-down = Move this step down
editor-duplicate-step = Duplicate this step
editor-delete-step = Delete this step
editor-delete-warning = Delete it, also from any assignment

## A step

editor-title = Step title
editor-text = Text
editor-markdown-hint = Write **bold**, $x^2$ for a formula in a line, and $$x^2$$ for one on its own line.
editor-bold = Bold
editor-formula = Insert a formula
editor-image = Insert an image
editor-image-description = What the image shows
editor-upload = Upload an image
editor-image-limits = PNG, JPEG, GIF, WebP or SVG, up to { $limit } MiB
editor-image-size = { $name } is larger than { $limit } MiB.
editor-question-section = Prediction
editor-add-question = Add a question
editor-remove-question = Remove the question
editor-question = Question
editor-options = Options. Mark the right one.
editor-option = Option { $number }
editor-right-option = Option { $number } is right
editor-remove-option = Remove option { $number }
editor-add-option = Add an option
editor-task-section = Task and goal
editor-task = What to do
editor-because = Explanation, shown once the step is done
editor-goal = The step is done when all of these hold
editor-no-goal = With no condition, nothing is checked
editor-add-condition = Add a condition…
editor-remove-condition = Remove the condition: { $fact }
editor-comparison = Comparison: { $fact }
editor-comparison-min = at least
editor-comparison-max = at most
editor-comparison-range = between
editor-comparison-near = about
editor-comparison-within = tolerance
editor-comparison-equal = exactly
editor-fact-answer = A number that the student types
editor-fact-way = Method
editor-fact-status = Training
editor-way-construct = constructed
editor-way-hand = by hand
editor-way-train = trained
editor-status-diverged = has diverged
editor-status-finite = has not diverged

## A step's screen

editor-screen-section = Beside the text
editor-page = Page
editor-page-playground = The playground
editor-page-approximation = The approximation lab
editor-page-gradients = The gradients lab
editor-page-exercise = An exercise by hand
editor-set-up = Set up in the playground
editor-set-up-hint = Choose the data and the network there, then press the book icon in its header.
editor-lab-formula = Function
editor-lab-point = Point
editor-exercise-kind = Kind
editor-own-network = Use a network of my own shape
editor-inputs = Inputs
editor-layer-units = Layer { $number }: units
editor-layer-activation = Layer { $number }: activation
editor-output-activation = Output: activation
editor-panels = Panels
editor-panel-data = Data
editor-panel-network = Network
editor-panel-output = Output
editor-panel-loss = Loss curve
editor-panel-microscope = Microscope
editor-controls = Controls
editor-control-play = Play
editor-control-steps = Single steps
editor-control-seed = New random weights
editor-control-layers = Layers and units
editor-control-units = Units
editor-control-activation = Activation
editor-control-features = Input features
editor-control-learning_rate = Learning rate
editor-control-batch_size = Batch size
editor-control-optimizer = Optimiser
editor-control-l2 = L2 penalty
editor-control-l1 = L1 penalty
editor-control-schedule = Rate schedule
editor-control-dropout = Dropout
editor-control-validation = Early stopping
editor-control-samples = Number of points
editor-control-landscape = Loss landscape
editor-control-distributions = Distributions
editor-control-sweep = Sweeps
editor-control-dataset = Data set
editor-control-noise = Noise
editor-control-split = Test split
editor-control-loss = Loss function
editor-control-init = Initialisation
editor-control-coefficients = Momentum and β
editor-control-target_loss = Target loss
editor-control-more = All of “More”
editor-control-undo = Undo
editor-control-remedies = Suggested fixes
editor-control-space = Hidden space
editor-control-paint = Show a, δ or gradients
editor-control-curve = Other curves
editor-control-notation = W or Θ notation
editor-control-diagnosis = Diagnosis
editor-control-formula = Formula
editor-control-terms = Number of terms
editor-control-tabs = Other methods

## The preview

editor-preview = Preview
editor-preview-start = At first
editor-preview-done = When done
editor-preview-stale = The preview is out of date until the lesson can be checked without errors.
editor-try = Try it
editor-try-hint = Save the lesson first

## Saving a screen

editor-replace-screen = Replace the screen of “{ $title }”
editor-keep-weights = Start from the current weights
editor-save-step = Save the step
editor-step-saved = Saved as step { $number }.
editor-step-drafted = Step { $number } has joined the lesson's unsaved changes. Save them in the editor.
editor-open = Open in the editor
editor-lesson-invalid = This lesson's YAML has an error. Correct it in the editor first.
