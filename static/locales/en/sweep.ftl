sweep-explained = Trains fresh networks like yours side by side, to compare settings.
sweep-origin = The open network was opened from this sweep.
sweep-other = This sweep is of another network, or of other settings than yours now.
sweep-stored = Stored sweeps
sweep-earlier = Stored sweeps ({ $count })…
sweep-is-paused = paused
sweep-paused = Paused by your teacher or by a restart of the server.
sweep-resume = Resume
sweep-first = First setting to vary
sweep-second = Second setting to vary
vary-nothing = Nothing else
vary-learning_rate = Rate
vary-width = Width
vary-depth = Hidden layers
vary-activation = Activation
vary-l2 = L2
vary-batch_size = Batch
sweep-seeds = Seeds
sweep-epochs = Epochs
sweep-start = Train { $runs } { $runs ->
        [one] network
       *[other] networks
    }
sweep-cancel = Stop
sweep-running = Training…
sweep-done = Done. Click a map to open that network.
sweep-cancelled = Stopped. Click a map to open that network.
sweep-failed = The server could not go on.
open-seed = Open the run with seed { $seed }
run-diverged = diverged
median-loss = Median loss at the end: { $loss }
sweep-legend = Under each map: its test accuracy, or else its test loss. Below: the test loss from 0 to { $top } over { $epochs } epochs, as the seeds' median and range.
sweep-legend-train = Under each map: its training loss. Below: that loss from 0 to { $top } over { $epochs } epochs, as the seeds' median and range.

## Errors

error-sweep-coefficient = No run would use { $name }: it applies only to { $optimizers }. Choose such an optimiser, or vary the optimiser too.
error-sweep-l1-update = l1_update has no effect while l1 is 0. Set an L1 penalty, or vary it too.
error-sweep-hidden-layer = { $name } applies to hidden layers, and no run has one.
error-sweep-init-scale = init_scale applies only to the normal initialisation, which no run has.
error-sweep-samples = This data has { $limit } training samples, so a run cannot have { $amount }.
error-sweep-truth-table = A truth table cannot have a validation split.
error-sweep-data = Together these runs' data sets have { $amount } values; the limit is { $limit }. Use fewer seeds or fewer samples.
