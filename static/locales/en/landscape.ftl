## The loss landscape

landscape-plane = Plane
landscape-plane-parameters = Two parameters
landscape-plane-pca = PCA
landscape-plane-pca-tooltip = The plane in which the run has moved most
landscape-axis-0 = Horizontal axis
landscape-axis-1 = Vertical axis
landscape-component = Component { $number } ({ $percent })
landscape-component-label = PC { $number }
landscape-pick-0 = Click an edge or a bias in the diagram to replace the horizontal axis.
landscape-pick-1 = Click an edge or a bias in the diagram to replace the vertical axis.
landscape-layer = Layer
landscape-unit = Neuron
landscape-source = From
landscape-bias = Bias
landscape-input = Input { $number }
landscape-description = Contours of the risk, with the path of training. Enter starts a race; arrow keys move its start, and with Shift the view.
landscape-zoom-in = Zoom in
landscape-zoom-out = Zoom out
landscape-fit = Fit the paths
landscape-risk = Risk
landscape-path = Training
landscape-gradient = Negative gradient
landscape-overflow = Overflow
landscape-whole = The whole surface: this network has only these two parameters.
landscape-slice = Only a slice: { $count ->
        [1] the other parameter is
       *[other] the other { $count } parameters are
    } fixed as at step { $step }. The path is a projection.
landscape-pca-slice = Only a slice, through step { $step }. This plane explains { $percent } of the path’s variance.
landscape-subset = Estimated from { $count } of { $total } samples.
landscape-refining = Refining…
landscape-retry = Try again

race = Race optimisers
race-hint = Or click the surface to choose their start.
race-rate = Rate
race-rate-of = Learning rate of { $name }
race-add = Add…
race-remove = Remove { $name }
race-replay = Replay the race
race-step = Step of the race
race-steps = Length of the race
race-step-count = { $count } steps
race-close = End
race-move = Move network to start
race-move-tooltip = Sets the network’s weights to the start point, as an edit on its timeline

error-landscape-range = The low end ({ $low }) must be less than the high end ({ $high }).
error-landscape-same-axes = Both axes are the same parameter. Choose two different parameters.
error-landscape-no-path = The parameters have not changed yet, so there is no principal plane. Train the network, or choose two parameters.
error-landscape-size = A grid of size { $amount } would take too long for this network and data. The maximum size is { $limit }.
error-race-steps = A race of { $amount } steps would take too long for this network and data. The maximum is { $limit } steps.
