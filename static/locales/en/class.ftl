## Students

join-title = Join a class
class-code = Class code
nickname = Name
student-id = Student ID
join = Join
join-explained = You need no account. Your teacher sees your name and your work. Teachers: open the link that the server printed.
greeting = Hello, { $name }
class-membership = You are in “{ $name }”. Your work is saved on the server as you go.
continue-network = Go on with my work
to-playground = To the playground
for-notebooks = Use the API from a notebook
token-explained = This holds your personal token. Whoever has it can change your work.
sign-out = Sign out on this device
sign-out-warning = Sure? Only your teacher can let you back
identity-teacher = the teacher
identity-student = { $name } ({ $class })
identity-closed = a student of a closed class
closed-title = This class is closed
closed-explained = Your work is kept. This page goes on by itself when your teacher opens the class again.
join-another = Join another class
sign-in-ended = That sign-in is no longer valid. Ask your teacher for a new link to your work.
student-no-networks = No networks yet.
signed-in-teacher = This browser is signed in as { $holder }. If you replace that, you need the teacher’s link to come back. A private window lets you be both.
signed-in-student = This browser is signed in as { $holder }. If you replace that, only a link from your teacher leads back to your work. A private window lets you be both.
switch-title = Sign in as { $holder }?
switch-invalid = This sign-in link is no longer valid
switch-stay = Keep my sign-in
switch-replace = Replace my sign-in
sign-out-everywhere = Sign out all devices
sign-out-everywhere-warning = Sure? They will need a new link
signed-out-everywhere = { $name } is signed out everywhere, and earlier links no longer work. Their work is kept.

## The teacher

start-a-class = Start a class
start-explained = Students join with a QR code or a short code, and need no account.
local-mode = Only this computer can reach this server. To let students in, start it with “--host 0.0.0.0”, or with Docker.
class-name = Name of the class
class-size = At most this many students
create-class = Create the class
save = Save
cancel = Cancel
class-state = Who may join
state-open = Open
state-locked = Locked
state-closed = Closed
state-open-hint = Anyone with the code can join
state-locked-hint = Nobody else can join
state-closed-hint = Students cannot work; all is kept
pause-all = Pause all
class-settings = Settings
delete-class = Delete the class
delete-class-warning = Delete it, with the work of { $count } { $count ->
        [one] student
       *[other] students
    }
scan-or-open = Scan, or open
joined = { $count } of at most { $capacity } students
qr-code = QR code
enlarge = For the projector
server-url-prompt = How do students reach this computer? Give its address on the room's network, which your Wi-Fi settings show.
server-url = Address of this computer
invalid-server-url = Other devices cannot reach that. It should look like 192.168.1.20.
change-server-url = Change the address

## The dashboard

dashboard = Every student's network
dashboard-empty = Students appear here as they join.
online = Has the playground open
offline = Away
not-started = Not started
manage = More about { $name }
open-student-network = Open { $name }'s network
at-epoch = epoch { $epoch }
diverged = Diverged
sign-in-link = Link for a new device
sign-in-link-explained = Whoever opens this is signed in as { $name }, so keep it off the projector.
remove-student = Remove from the class
remove-student-warning = Remove, and delete their work

## Sending

send-to-all = Send to all
send-explained = Each student gets a copy of their own, also those who join later. Their work stays as it is.
nothing-to-send = Build a network or upload a table in the playground first.
table-row-count = a table of { $rows } rows
send = Send
sent-to = Sent to { $count }

## Challenges

challenge-explained = Students enter settings and a seed. The server trains each entry, and scores it on points that they never see.
challenge-target = Column to predict
challenge-task = Task
challenge-classification = Classes
challenge-regression = Regression
budget-max_parameters = Parameters, at most
budget-steps = Training steps
budget-max_entries = Entries for each student
set-challenge = Set the challenge
new-challenge = New challenge
results-csv = Results as CSV
rules = At most { $max_parameters } parameters and { $max_entries } { $max_entries ->
        [one] entry
       *[other] entries
    }. Each is trained afresh for { $steps } steps, then scored on { $hidden_samples } hidden samples.
no-entries = No entries yet.
squared-error = Squared error
entries = Entries
your-entry = You would enter the settings on your screen: { $shape }, with { $parameters } parameters and seed { $seed }. The server trains them from the start on the challenge’s data; your present weights and data are not sent.
entry-mismatch = The network on your screen cannot be entered: its inputs or outputs are not the challenge's ({ $inputs } in, { $outputs } out). Practise on the challenge's data, and enter that network.
challenge-columns = Predict “{ $target }” from: { $columns }{ $more ->
        [0] .
       *[other] {" "}and { $more } more.
    }
your-scores = Your scores so far: { $scores }.
practise = Practise on its data
enter = Enter ({ $left } left)

## The roster

roster = Roster
roster-explained = Add the list from your registrar or course site, with a student id and a name in each row. You can add it again later: nobody is removed or duplicated.
roster-paste = Paste the rows here
roster-upload = Upload CSV or XLSX
roster-add = Add the pasted rows
roster-read = Read { $count } { $count ->
        [one] student
       *[other] students
    }, { $added } of them new.
roster-id-column = The ids are from the column “{ $column }”.
roster-linked = Matched by name to those who had joined with the code ({ $count }): { $names }
roster-absent = Not in this list, but still in the class ({ $count }): { $names }
roster-renamed = Renamed ({ $count }): { $names }
merge-explained = { $name } becomes { $entry } of the roster, and keeps their work. That entry's personal link will open it.
merge-students = They are the same person
personal-link = Personal link
links-explained = A personal link signs its student in on any device, so give each only to its owner.
links-need-url = For the personal links, first close this and enter the address of this computer.
link-cards = Cards to print
links-csv = Links as CSV
back-to-class = Back to the class
card-explained = Scan to open your work in glassnet, on any device. Keep this card to yourself.

## Assignments

assignments = Assignments
new-assignment = New assignment
assign = Assign
nothing-sent = Assignments, handouts and challenges will be listed here, with who has opened them.
sent-explained = Click a title to see each student. Withdrawing keeps their work, and can be undone.
assignment-task = Task
title-field = Title
due-field = Due ({ $zone })
attempts-field = Attempts
no-limit = No limit
limit-of-challenge = As in the challenge
marking-lesson = The score is the share of steps done. A completed lesson is handed in by itself; a student can also hand in part of it.
marking-exercise = Each attempt has new numbers, and its score is the share of marks earned. An answer that follows from an earlier error earns its mark.
marking-challenge = Each entry is an attempt. Its score is its accuracy, or in regression the share of the variance that it explains.
marking-late = The best score by the due time is the mark. Later work is kept, and shown as late.
due-column = Due
opened-column = Opened
submitted-column = Handed in
mark-column = Mark
submissions-column = Submissions
extension-column = Extension
withdraw-item = Withdraw
restore-item = Restore
withdrawn = withdrawn
all-items = All
edit-assignment = Change the title, due time or attempts
no-due-time = No due time
attempt-count = { $count } { $count ->
        [one] attempt
       *[other] attempts
    }
unlimited-attempts = any number of attempts
find-student = Find a student
has-opened = Yes
has-not-opened = No
late = late
extend = Extend
extension-for = An extension for { $name }.
extension-explained = An empty field keeps the class's terms: { $terms }.
opening-submission = Opening…
submission-no-networks = These steps have no network to open.
gradebook-format = Format of the gradebook
download-gradebook = Download the gradebook
gradebook-csv = Plain CSV
gradebook-moodle = For Moodle
gradebook-canvas = For Canvas
gradebook-csv-hint = Marks are out of 100, and late scores have their own columns. The playground can compute any answer, so use them for practice, not for exams.
gradebook-moodle-hint = In Moodle, choose Grades → Import → CSV file, and map “ID number” to “ID number”. Late work has no mark.
gradebook-canvas-hint = In Canvas, choose Grades → Import. Students are matched by SIS User ID. Late work has no mark.
gradebook-omitted = It leaves out { $count } { $count ->
        [one] student who has
       *[other] students who have
    } no id.
