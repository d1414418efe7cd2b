inbox = Inbox
inbox-empty = Your teacher has sent nothing yet. Handouts, challenges and assignments will appear here.
inbox-unopened = { $count } unopened in your inbox
inbox-more = { $count } more in your inbox
sent-handout = Your teacher has sent you “{ $title }”.
sent-challenge = Your teacher has set the challenge “{ $title }”.
sent-assignment = You have a new assignment: “{ $title }”.
assignment-title = Assignment: { $title }
content-network = Network
content-table = Table
content-challenge = Challenge
content-lesson = Lesson
content-exercise = Exercise
due = Due { $time }
was-due = Was due { $time }
mark = Mark { $score }
late-score = Handed in late: { $score }
not-submitted = Not handed in
attempts-left = { $count ->
        [0] No attempts left
        [one] 1 attempt left
       *[other] { $count } attempts left
    }
submit-steps = Hand in { $done } of { $steps } steps
last-attempt-warning = Sure? This is your last attempt
new-attempt = New attempt
practice-sheet = This sheet is practice, and does not count for “{ $title }”.
open-assignment = Open the assignment
assignment-withdrawn = Your teacher has withdrawn this assignment.
choose-challenge = Open challenges
