## The open microscope, which is loaded lazily

note-z = Each neuron multiplies its inputs by its row of W, adds them up and adds its bias.
neurons-show-a = Neurons show a, not z
note-z-theta = The bias unit is an input that is always 1, so the first column of Θ holds the biases.
note-a = The same function acts on each sum alone. Without it, all the layers would merge into one.
note-dropout = Dropout: m is 0 with probability p, drawn anew for each sample and step. Dividing by 1 − p keeps the mean, so predictions need no mask.
note-softmax = Softmax looks at all the sums together, and gives positive outputs that add up to 1.
note-loss-squared = One number for how far this sample's outputs are from its targets.
note-loss-cross_entropy = The less probability the right answer gets, the larger the loss.
note-delta-output = δ = ∂L/∂z: how fast the loss grows as this neuron's sum grows.
note-delta-cross-entropy = δ = ∂L/∂z. With cross-entropy the activation's slope cancels, and only the error is left.
note-delta-softmax = Every softmax output depends on every sum, so δ goes through the whole Jacobian.
note-delta = Each neuron collects the δ of those that it feeds, through the same weights, times its own slope.
note-delta-dropout = δ passes through the same mask: a dropped neuron did not affect the loss, so its δ is 0.
note-delta-step = The step function is flat, so f′ = 0 and δ = 0 whatever the error. No weight here or earlier can learn.
note-delta-theta = δ comes back through the same weights. Row 0 belongs to the bias unit, and is dropped.
note-gradient = A weight's gradient is the δ at its end times the activation at its start.
note-mean = The next batch has N = { $samples }. Its risk is R = { $loss } + { $penalty }. Biases are not penalised.
note-proximal = L1 is not in this gradient: it shrinks the weights after the update.
note-bias-correction = m̂ and v̂ are m and v divided by 1 − βᵗ.
note-scheduled-rate = The schedule makes α = { $rate } in this epoch.
before-shrinking = unshrunk
then = then
note-sample_update = What the optimiser would do if this sample were the whole batch. Nothing is changed.
note-batch_update = Exactly what the next step applies, from the { $samples ->
        [one] one sample
       *[other] { $samples } samples
    } of its batch.
outcome-sample_update = This sample's loss
outcome-batch_update = The batch's loss
outcome-hint = Before and after updating every layer
window-row = Neurons
window-column = Inputs
check-title = Check my numbers
check-clear = Clear
check-clear-warning = Clear every box?
check-explained = Work out any of these for the followed sample, with the weights of step { $step }. Leave the rest empty.
check-dropout = Use the dropout mask that the microscope shows.
check-too-large = This network has too many numbers for a form. A program can send them to /check.
check-digits = Rounding
check-digits-count = Rounded to { $count } digits
check-correct = Every number that you entered is right.
check-stale = The numbers have changed. Press Check again.
check-first-error = The first wrong quantity is
check-several = Any one of these gives your numbers.
check-unknown = No common mistake gives these numbers. Look again at the marked one.
