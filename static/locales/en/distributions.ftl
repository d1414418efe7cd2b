variance-by-layer = Variance by layer
axis-layer = layer
shared-range = Same range in every layer
distributions-caption = Over each layer's units and { $count } training samples; 0 is in the middle
hidden-width = Hidden units
hidden-activation = Activation
layers-differ = mixed
scale-slider = Standard deviation σ of the first weights
scale-xavier = σ² = 2 / (inputs + units), for each layer. It suits tanh.
scale-he = σ² = 2 / inputs, for each layer. It suits ReLU.
