## Known mistakes

mistake-missing_derivative = The activation's derivative f′ was left out of δ.
mistake-derivative_at_a = f′ was taken at a. It belongs at z, before the activation.
mistake-not_transposed = The weights were not transposed on the way back.
mistake-sign_flipped = The sign is flipped. The error is a − y, and the gradient points uphill.
mistake-missing_bias = The bias was left out of z.
mistake-updated_weights = δ went back through weights that had already been updated. Use the old ones.
mistake-summed_not_averaged = The samples' gradients were added up, but not divided by their number.
mistake-half_dropped = The ½ of the squared loss was dropped, which doubles every δ.
mistake-missing_penalty = The penalty's part of the gradient was left out.
mistake-penalty_on_biases = The penalty was applied to the biases too.
mistake-softmax_elementwise = Softmax was treated one output at a time, but each output depends on every z.
mistake-gradient_transposed = ∂L/∂W is transposed. It is δ aᵀ, with the shape of W: a row for each neuron of its own layer.
mistake-forward_transposed = W was transposed in the forward pass. Each row of W holds one neuron's weights: z = Wa + b.
mistake-missing_activation = The activation was not applied: a is f(z), not z.
mistake-extra_derivative = The output's δ was multiplied by a(1 − a). Under cross-entropy that factor cancels, and δ = a − y.
mistake-wrong_derivative = This is the derivative of another activation. Use f′ of the layer's own.
mistake-missing_learning_rate = The learning rate was left out. Subtract the rate times the gradient.
mistake-shape_swapped = Rows and columns are swapped. W has a row for each neuron of its own layer.

## A training loop's logged steps

gradient-fault = Your loop's gradient is first wrong at step { $step }: { $quantity } of layer { $layer }.
gradient-fault-unknown = No common mistake explains it. Check that the batch, the loss and the penalty are your loop's, that gradients are cleared, and that every step is logged.
seek-to-gradient-fault = Show that step
step-not-logged = Step { $step } was not logged. This is the nearest, { $nearest }.
