## Uploading

drop-a-file = Drop a CSV, TSV, text or XLSX file here
choose-a-file = Choose a file
table-limits = One row for each sample. Up to { $size } MiB, { $rows } rows and { $columns } columns.
paste-cells = Or copy cells in a spreadsheet and paste them here
pasted-cells = Pasted cells
file-too-large = The file is over the limit of { $limit } MiB.
table-uploading = Sending…
table-parsing = Reading…
my-tables = My tables
row-count = { $count } rows

## The preview

reading-sheet = Sheet
reading-header = First row
header-true = Names
header-false = Data
reading-separator = Separator
comma = Comma
semicolon = Semicolon
tab = Tab
spaces = Spaces
reading-encoding = Encoding
reading-decimal = Decimal mark
auto-detected = As found
reading-keep_case = “Yes” and “yes”
keep-case-false = One label
keep-case-true = Two labels
edit-missing-values = Edit codes for gaps
missing-values-of = Codes for a gap in { $column }, separated by semicolons
no-missing-values = none
reset-parse-options = Reset the reading
rows-without-target = { $count ->
        [one] One row has no value to predict, and is
       *[other] { $count } rows have no value to predict, and are
    } left out.
alternative-title = Start at the top
alternative-not-data = Keep these rows
alternative-long-rows = Keep these rows
alternative-index = Keep the column
alternative-bad-cells = Read as labels
alternative-respelled = Keep them apart
alternative-percent = Read as labels
alternative-unit = Read as labels
alternative-mixed-units = Read as labels
alternative-equal-numbers = Read as labels
alternative-parentheses = Read as labels
alternative-dates = Read as labels
alternative-thousands = It is a decimal mark
alternative-decimals = It groups thousands
alternative-header-guessed = It is data
alternative-no-header-guessed = It is names
alternative-short-header = The first has none
alternative-merged-cells = Leave them empty
alternative-long-integers = Read as numbers
alternative-missing-labels = Keep as labels
alternative-sentinel = Treat as a gap
kind-of = Kind of { $column }
kind-number = Number
kind-category = Category
kind-text = Text
target-column = to be predicted
missing-value-count = { $count } { $count ->
        [one] gap
       *[other] gaps
    }
category-count = { $count } { $count ->
        [one] kind
       *[other] kinds
    }
table-size = { $rows } rows and { $columns } columns. The { $inputs } ticked { $inputs ->
        [one] is the input
       *[other] are the inputs
    }.
target = Predict
task = Task
task-classification = Classes
task-regression = Regression
build-network = Build a network
apply-columns = Use in this network

## Results

split = Split
actual = Actual
predicted = Predicted
predicted-target = Predicted { $name }
confusion-description = Confusion matrix: a row for each actual class, a column for each predicted one
frequent-errors = The most frequent errors: actual → predicted
correct-count = { $right } of { $count } right
predicted-description = Predicted against actual values. A perfect network has every point on the diagonal.
mean-error = Mean error { $error } in { $count }
highest-loss-sample = Sample { $sample }: actual { $actual }, predicted { $predicted }
highest-loss-rows = Click one to follow it
highest-loss-images = Actual → predicted; click one
weight-image-count = First-layer weights: { $count } of { $units }
unknown = unknown
draw-here = Draw a digit here
digit-canvas-description = Draw a digit here. The arrow keys move the pen, and with Shift they draw.
rasterized-input = The input
clear-digit-canvas = Clear
another-image = A random image from the data

## Export

export-files = Files
export-json = JSON
export-json-hint = The network with its data, to import in glassnet anywhere
onnx-title = Import { $name }
onnx-explained = A { $shape } network. An ONNX file holds no samples, so choose the data to show it on.
onnx-choose-data = Choose…
onnx-target = Column to predict
onnx-scaled = The model was trained on scaled values: standardised columns, or pixels from 0 to 1
onnx-import = Import
export-onnx = ONNX
export-onnx-hint = For onnxruntime and other tools
export-numpy = NumPy script
export-numpy-hint = A few lines that predict, with the trained weights
export-pytorch = PyTorch script
export-pytorch-hint = A module with the trained weights
export-csv = History as CSV
export-csv-hint = Losses and accuracies by epoch
export-diagram = Picture of the network
export-diagram-hint = PNG, as it is on the page
export-output = Picture of the output
export-output-hint = PNG of the view on the right
export-curve = Picture of the curve
export-curve-hint = PNG, with the scores
