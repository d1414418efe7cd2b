## Invalid input

error-content-type = The body must be JSON, sent with the header "Content-Type: application/json".
error-length = Expected { $expected } { $expected ->
        [one] item
       *[other] items
    }, but got { $length }.
error-index = There is no such position: the last is { $last }.
error-step = That step is out of reach: this network's history covers steps { $first } to { $last }.
error-step-thinned = That step can no longer be replayed, because so many edits followed it. Step { $nearest } can.
error-step-not-logged = That step was not logged, or has been dropped to save space. The nearest logged step is { $nearest }.
error-snapshot-step = A logged step must come after the last one, { $last }.
error-needs-targets = This call needs y for each x.
error-no-test-split = This network's data has no test split.
error-no-validation-split = This network's data has no validation split.
error-validation-fraction = The validation split would take { $amount } of the { $available } samples that are not for testing, which leaves none for training.
error-early-stopping-validation = Early stopping goes by the validation loss, and this data has no validation split. Set validation_fraction above 0.
error-dropout-output = Dropout is for hidden layers only.
error-schedule-missing = The schedule “{ $kind }” needs { $name }.
error-schedule-unused = The schedule “{ $kind }” has no { $name }.
error-coefficient-unused = The optimiser “{ $optimizer }” has no coefficient { $name }.
error-init-scale = init_scale applies only when init is “normal”, and init is “{ $init }”.
error-test-pair = x_test and y_test must be given together.
error-given-samples = That is { $amount } samples; the limit is { $limit }.
error-image-shape = Rows × columns must equal the { $inputs } inputs, with neither above { $limit }.
error-image-classes = The image views need classes: targets of 0 and 1, or one-hot rows.
error-shape = Expected the shape { $expected }, but got { $actual }.
error-outputs = The output layer needs { $expected } { $expected ->
        [one] unit
       *[other] units
    }: one for each column of the targets.
error-softmax-hidden = Softmax is for the output layer only.
error-softmax-alone = Softmax needs at least two units: with one, its output is always 1. Use sigmoid.
error-cross-entropy-output = Cross-entropy compares probabilities, so it needs a sigmoid or softmax output, not { $activation }. Use the squared loss.
error-target-range = Cross-entropy needs targets from 0 to 1, and sample { $sample } has one outside that range. Use the squared loss.
error-target-sum = With softmax and cross-entropy each sample's targets must sum to 1, and those of sample { $sample } do not.
error-overflow = With these values the loss is too large to be represented. Use smaller weights, inputs or penalties, or float64.
error-data-setting = This network's data has no such setting. To replace the data, send "dataset", "points", or "x" and "y".

## Limits

error-parameters = That makes { $amount } parameters; the limit is { $limit }.
error-units = That needs { $amount } units in one layer; the limit is { $limit }.
error-data-values = Samples × (inputs + outputs) is { $amount }; the limit is { $limit }.
error-pass-cost = Samples × parameters is { $amount }; the limit is { $limit }. Use fewer samples or a smaller network.
error-pass-values = Samples × units is { $amount }; the limit is { $limit }. Use fewer samples or a smaller network.
error-batch = Batch size × units is { $amount }; the limit is { $limit }. Use a smaller batch.
error-trace = Traced samples × units is { $amount }; the limit is { $limit }. Trace fewer samples at a time.
error-examined = This network has { $amount } parameters, and this call answers for at most { $limit }. Use /trace.
error-body-size = The request's body is over the limit of { $limit } MiB.
error-body-values = The request's body has more than { $limit } values.
error-body-lists = The request's body has more than { $limit } lists and objects.
error-body-names = The request's body has more than { $limit } named fields.
error-many-errors = { $amount } fields are unknown or wrong. Send a small part first, to see which.

## Requests that cannot be served

error-network = There is no such network.
error-share = There is no such shared copy. It may have been withdrawn, or the link may be incomplete.
error-nothing-to-undo = There is no earlier run to go back to.
error-reading-overflow = Some of these numbers are too large to be represented. Use smaller inputs or weights, or reset the network.
error-worker = A training process ended three times on this work. The machine may be out of memory.
error-memory = The server does not have enough memory for this request now.
error-owner = The student, class or challenge that this belongs to has been removed.
error-stalled = No part of the request's body arrived for { $seconds } seconds.
error-too-many-transfers = You have too many large uploads or downloads under way. Wait for them to end.
error-server-transfers = The server has too many large uploads or downloads under way. Try again shortly.
error-transfer-storage = The upload could not be written to the server's disk: { $cause }.
error-storage = The change could not be stored: { $cause }.
error-damaged = Some of the stored data is damaged and cannot be read. Whoever runs the server can restore a backup.
error-token = This server needs a token. Join a class, open the link that the server printed, or send "Authorization: Bearer TOKEN".
error-proxy = This request came through a proxy, but the server is in local mode, which has no sign-in. Start it with --public-url (GLASSNET_PUBLIC_URL).
error-host = This server does not answer to that host name or address. Use localhost, or name it in GLASSNET_PUBLIC_URL or GLASSNET_ALLOWED_HOSTS.
error-origin = A page on another site may not change anything here.

## Starting the server

error-port-busy = Port { $port } is already in use. Stop what is using it, or choose another with --port.
error-cannot-listen = Cannot listen on { $host }, port { $port }: { $cause }.
error-directory = Cannot use the data directory { $directory }: { $cause }.
error-damaged-file = { $file } is damaged, and has been left as it is. Restore a backup, or choose another directory with --data-dir.
error-directory-busy = Another glassnet server is using { $directory }. Stop it, or choose another directory with --data-dir.
error-newer-database = { $file } was written by a newer glassnet. Upgrade, or choose another directory with --data-dir.

## Formulas and the labs

error-syntax = “{ $found }” was not expected at character { $character }.
error-ends-early = The formula ends too early: a bracket is still open, or something is missing.
error-unknown-function = “{ $name }”, at character { $character }, is not a known function or number. If it is a variable or a product, write * after each factor.
error-arguments = { $name }, at character { $character }, takes { $count ->
        [1] one argument
        [2] two arguments
       *[other] two or more arguments
    }.
error-ambiguous-sigma = σ, at character { $character }, could be the sigmoid or a variable. Write sigmoid(…) for the function, and σ*(…) for a product.
error-ambiguous-argument = This bracket could be part of the function’s argument, or a factor after it. Put the whole argument in brackets, as in sin(2π(x + 1)).
error-transpose = Variables here are single numbers, so there is no transpose. Write the sum out, as in w1 x1 + w2 x2; for a power, write (w^T).
error-ambiguous-bars = The bar at character { $character } could open or close an absolute value. Write abs(…).
error-similar-names = { $name }, at character { $character }, and { $other } would be two variables with one symbol. Use one spelling.
error-derivative-operator = Leave out the d/dx at character { $character }: type only the function.
error-unnamed-statement = Only the last part may go without a name. Name the part at character { $character }, as in “u = …”.
error-undefined = { $what } is not defined (character { $character }).
error-too-large = { $what } is too large to be represented (character { $character }).
error-no-derivative = { $what } has no finite derivative (character { $character }).
error-derivative-overflow = The derivative is too large to be represented at this point.
error-missing-variable = No value was given for: { $names }.
error-formula-depth = The formula is nested { $amount } deep; the limit is { $limit }.
error-variables = The formula has { $amount } variables; the limit is { $limit }.
error-only-x = f may depend only on x, not on: { $names }.
error-plotted-nodes = The formula has { $amount } operations; the limit here is { $limit }.
error-plotted-size = At x = { $x } the function is over 10¹² in size.
error-not-a-sum = That network is not such a sum. It needs one input, one hidden layer of at most 100 sigmoid, tanh or ReLU units, and one linear output.
error-check-cost = That is too much work for one call: { $amount }, where the limit is { $limit }. Use fewer samples or a smaller network.
error-nothing-to-check = There is no number to check.
check-wrong-value = In layer { $layer }, { $quantity }{ $index } is { $actual }; expected { $expected }.
check-missing = In layer { $layer }, { $quantity } is required, but is missing or incomplete.
check-convention = These numbers are right in another convention: { $changes }.


## Tables

error-table = There is no such table.
error-file-size = The file is over the limit of { $limit } MiB.
error-unpacked-size = Unpacked, this workbook is over the limit of { $limit } MiB. Save the sheet that you need as CSV.
error-table-rows = The table has { $amount } rows or more; the limit is { $limit }.
error-table-columns = The table has { $amount } columns or more; the limit is { $limit }.
error-table-cells = Rows × columns is { $amount } or more; the limit is { $limit }. In a workbook, a stray cell far from the table counts too.
error-not-a-table = This is not a table: it holds binary data, control characters, JSON or markup. Use CSV, TSV, space-separated text or XLSX.
error-other-format = This file is in the { $name } format, which is not supported. Save it as CSV, with one row of names.
error-encoding = The file is not valid in that encoding.
error-not-a-workbook = This is not an XLSX workbook, or it is damaged or has a password. Save it again as XLSX or CSV.
error-too-few-cells = No table was found: it needs at least two columns and two rows.
error-ragged = Numbers and lists are mixed. Send a vector or a matrix.
error-npz = The body is not a valid npz archive: { $cause }
error-npz-members = The archive has { $amount } arrays; the limit is { $limit }.
error-npz-size = The archive unpacks to { $amount } bytes; the limit is { $limit }.
error-npz-values = The archive has { $amount } numbers; the limit is { $limit }.
error-not-onnx = This is not an ONNX model. Save one with torch.onnx.export or skl2onnx; a pickle, such as a .pt file, is never read.
error-onnx-external = The weights are in a separate file, which is never read. Export one file, as with torch.onnx.export(…, external_data=False).
error-onnx-operator = The operator { $name } is not supported. A network has only dense layers and their activations.
error-onnx-activation = Layer { $layer } is followed by { $operators }, which is none of glassnet's activations.
error-onnx-no-layer = The model has no dense layer (Gemm or MatMul).
error-onnx-not-a-stack = The layers do not form one chain from one input. A skip connection or a branch cannot be imported.
error-onnx-malformed = The model's graph cannot be evaluated: { $cause }
error-onnx-nodes = The model has { $amount } nodes; the limit is { $limit }.
error-onnx-layers = The model has { $amount } layers; the limit is { $limit }.
error-onnx-values = Evaluating the model takes { $amount } values; the limit is { $limit }.
error-onnx-columns = The model needs a table with the input columns and categories that it was trained on: { $names }.
error-onnx-inputs = The model takes { $expected } inputs, but the data has { $actual }.
error-onnx-outputs = The model gives { $expected } outputs, but the data's target needs { $actual }.
error-onnx-mismatch = The imported network's outputs differ from the file's by { $error }, so it was refused. The file transforms its inputs or outputs in a way that a network on this data cannot.
error-open-quote = A quotation mark in row { $row } is never closed, so the rows after it cannot be told apart.
error-no-sheet = There is no sheet “{ $name }”.
error-no-column = There is no column “{ $name }”.
error-categories = That makes { $amount } categories; the limit is { $limit }.
error-classes = The target has { $amount } different values; the limit for classes is { $limit }.
error-inputs = That makes { $amount } inputs; the limit is { $limit }. Leave out a column with many categories.
error-text-column = “{ $name }” is free text. To use it, change its kind to category.
error-regression-on-labels = “{ $name }” holds labels, so it cannot be the target of a regression.
error-one-value = “{ $name }” has fewer than two different values, so there is nothing to learn.
error-no-inputs = No column is left to be an input.
error-target-as-input = “{ $name }” is the target, so it cannot be an input too.
error-not-a-number = “{ $name }” needs a number or a missing value, not “{ $text }”.
error-ambiguous-number = In “{ $name }”, “{ $text }” can be read in two ways. Write it with the column's own decimal mark, and no thousands separator.
error-inconsistent = This part of the export does not fit the rest. It may have been edited.

note-title = Above the table, and left out: row { $rows }.
note-not-data = Left out as units, a remark, a total or the header again: row { $rows }.
note-long-rows = Left out for having more cells than there are columns: row { $rows }.
note-short-rows = Cells are missing at the end, and count as gaps: row { $rows }.
note-index = The first column has no name and only names the rows, so it was left out.
note-renamed = A column's name was taken, so it is called “{ $column }”.
note-bad-cells = “{ $column }” has { $count ->
        [one] a cell that is no number, and counts as a gap
       *[other] { $count } cells that are no numbers, and count as gaps
    }: row { $rows }.
note-respelled = In “{ $column }”, labels that differ only in letter case, width, invisible marks or a full stop count as one: row { $rows }.
note-percent = In “{ $column }”, 5% is read as 0.05.
note-thousands = “{ $column }” can be read in two ways. The mark in row { $rows } was taken to group thousands; set the decimal mark if that is wrong.
note-decimals = “{ $column }” can be read in two ways. The mark in row { $rows } was taken for a decimal mark; set the decimal mark if that is wrong.
note-header-guessed = Row { $rows } could be names or data, and was taken for names.
note-no-header-guessed = Row { $rows } could be names or data, and was taken for data.
note-encoding-guessed = The file does not say how its letters are encoded, so the encoding was guessed. If any look wrong, choose another.
note-short-header = Row { $rows } has one name fewer than there are columns. The last column was taken to have none.
note-merged-cells = A merged cell's value was used for each of its rows: row { $rows }.
note-uncomputed-formulas = Some formulas were saved without their results, and count as gaps: row { $rows }. Open the workbook in a spreadsheet program, and save it again.
note-unit = “{ $column }” is read as numbers, in the unit “{ $value }”.
note-mixed-units = In “{ $column }”, some numbers have another currency than the rest, or lack their % sign. They are read as written, with no conversion: row { $rows }.
note-equal-numbers = In “{ $column }”, equal numbers are spelled in different ways, and count as one value: row { $rows }.
note-parentheses = In “{ $column }”, a number in brackets is read as negative: row { $rows }.
note-long-integers = “{ $column }” has whole numbers too long to be stored exactly, so it is read as labels: row { $rows }.
note-missing-labels = In “{ $column }”, these count as gaps, not as labels: row { $rows }.
note-sentinel = In “{ $column }”, { $value } lies far from the other values. It was kept as a number, but may be a code for a gap: row { $rows }.
note-dates = “{ $column }” holds dates, so it is text and no input.
note-task-guessed = “{ $column }” holds a few whole numbers, which could be classes or amounts. Check the task.

## Classes

error-class = There is no class with that code.
error-student = There is no such student in this class.
error-challenge = There is no such challenge.
error-class-locked = This class is locked. Ask your teacher to let you in.
error-class-closed = This class is closed. Your work is kept, in case it opens again.
error-class-full = This class is full.
error-name-taken = Someone in this class has that name. If it is you, open your personal link, or ask your teacher for one.
error-teacher-only = Only the teacher may do that.
error-students-only = Only a student can do this.
error-students-network = This network is a student's, so you can only look at it. Fork it to work on a copy.
error-challenge-data = A challenge needs points that students cannot know: a generated shape, or a table of your own.
error-challenge-table-known = Students in this class already have this table, or a network with its rows, so no row would be hidden. Use another table.
error-handout-reveals-challenge = This holds the hidden rows of the challenge “{ $title }”. Delete that challenge first.
error-entry-inputs = This network does not have the challenge's { $count } inputs. Practise on the challenge's data, and enter that network.
error-entry-cost = Steps × batch size × parameters is { $amount }; the limit is { $limit }. Use a smaller batch.
error-entry-under-way = Your last entry is still being trained.
error-entries-used = You have used all { $limit } of your entries.
error-withdrawn = Your teacher has withdrawn this, or it is not for your class.
error-inbox-item = This class has no such handout, challenge or assignment.
error-submission = There is no such submission.
error-attempts-used = You have used { $limit ->
        [one] your only attempt
       *[other] all { $limit } of your attempts
    }. Your teacher can give you more.
error-not-a-lesson = Only a lesson is handed in this way. An exercise is handed in with its answers, and a challenge with an entry.
error-no-steps-done = No step of this lesson is done yet, so there is nothing to hand in.
error-title-taken = This class already has an assignment called “{ $title }”, perhaps a withdrawn one. Each needs its own title, for its column in the gradebook.
error-challenge-assigned = This challenge belongs to the assignment “{ $title }”. It cannot be assigned twice, or deleted before that is withdrawn.
error-extension-time = An extension must end after the assignment's own due time.
error-extension-attempts = An extension must allow at least as many attempts as the assignment's own limit.
error-roster-empty = The list has no students.
error-roster-size = The class would have { $amount } students; the limit is { $limit }.
error-roster-columns = It is not clear which columns hold the id and the name. The first row is: { $cells }. Give those two columns the headings “Student ID” and “Name”.
error-roster-blocks = There are two columns headed “{ $column }”. Put the students in one list, each on a row of their own.
error-roster-no-ids = The column “{ $column }” is empty. To use another as the id, delete that column and head the other “Student ID”.
error-roster-shifted = Nothing was changed. Row { $row } gives the id “{ $id }” to { $name }, but the work under it is that of { $owner }, whom this list gives “{ $other }”. Check that the ids and names line up.
error-roster-rows = Nothing was changed. { $problems }{ $more ->
        [0] {""}
       *[other] {" "}More rows with errors: { $more }.
    }
error-roster-id-taken = The id { $id } belongs to { $name }. Only a student with no id can take over a roster entry, and only one that has no work.
roster-missing-id = Row { $row } (“{ $name }”) has no id.
roster-missing-name = Row { $row } (“{ $id }”) has no name.
roster-duplicate-id = Row { $row } has the same id as row { $first }: “{ $id }”.
roster-rounded-id = Row { $row } has the id “{ $id }”, which a spreadsheet has rounded; use the original file.
roster-long-cell = Row { $row } has an id or a name of over { $limit } characters.
submission-network = In the microscope
submission-answers = The marked answers
late-column = { $title } (late)
error-quota-parameters = That makes { $amount } parameters; on this server a student's network may have { $limit }.
error-quota-networks = You have { $limit } networks, which is the most. Delete one under My networks first.
error-quota-kept = You have { $limit } networks, which is the most, and this change would keep the present run as another. Nothing was changed. Delete one under My networks first.
error-quota-shares = You have { $limit } shared copies, which is the most. Withdraw one first.
error-quota-tables = You have { $limit } { $limit ->
        [one] table
       *[other] tables
    }, which is the most. Delete one first.
error-quota-disk = That would take you past your { $limit } MB. Delete a network, a sweep or a table first.
error-quota-total = This server has no room for more. Nothing is lost; please tell your teacher.
error-quota-playing = You have { $limit } networks playing, which is the most. Pause one first.
error-too-many-jobs = You have too many requests waiting. Send fewer at a time.
error-no-database = There is no glassnet data in { $directory }.
error-backup = Cannot write { $file }: { $cause }.
backup-done = Copied { $source } to { $file } ({ $size } MB). Networks: { $networks }; tables: { $tables }; classes: { $classes }; students: { $students }; lesson files: { $lesson_files }.
token-replaced = The teacher's old link ends within a second. With the server's own address and port, the new one is { $link }
token-from-variable = The teacher's token comes from GLASSNET_TEACHER_TOKEN. Change that variable, and restart the server.
site-done = Wrote { $size } MB to { $directory }. Upload its contents to any static host. To try it, run “python -m http.server” in that directory.
error-site-directory = { $directory } holds files that build-site did not write, so it was left unchanged. Choose a new or empty directory.
error-site-write = The site could not be written to { $directory }: { $cause }
error-site-python = build-site needs Python { $version }, the version that runs in the browser. Install glassnet with that version, or use the Docker image.
error-site-download = A Python package for the site could not be downloaded, so nothing was written. Check the connection and pip's index settings. pip reported:
    { $cause }
error-site-wheel = The downloaded file { $file } was damaged, and has been removed. Run the command again.
error-site-no-lessons = { $directory } has no .yaml lesson file.
error-site-lessons = These lessons have errors, so nothing was written:
    { $issues }
error-site-bundle = This needs “{ $name }”, which could not be downloaded. Check your connection and try again.

## Lessons and exercises

error-lesson = There is no such lesson or step.
error-exercise = There is no such exercise.
error-handed-in = This exercise has been handed in. Start another.
error-not-handed-in = Hand the exercise in first.
error-quota-exercises = You have done { $limit } exercises, which is the most.

## Sweeps and clusters

error-sweep = There is no such sweep.
error-sweep-under-way = Your last sweep is still running. Stop it first.
error-sweep-runs = That makes { $amount } runs; the limit is { $limit }.
error-sweep-parameters = Together these runs have { $amount } parameters; the limit is { $limit }.
error-sweep-epoch = One epoch of such a network would take over a second, which is too long for a sweep. Use less data or a larger batch.
error-cluster-extra = --scheduler needs Dask. Install glassnet with its “cluster” extra.
error-cluster-unreachable = No Dask scheduler answers at { $address }.
error-cluster-workers = The cluster needs at least one worker, and glassnet { $version } installed on each.
error-cluster-lost = The connection to the cluster is lost. Your work is kept.
