## Known mistakes

mistake-missing_derivative = 计算 δ 时漏乘了激活函数的导数 f′。
mistake-derivative_at_a = f′ 取在了 a 处，应当取在激活之前的 z 处。
mistake-not_transposed = 反向传播时权重矩阵没有转置。
mistake-sign_flipped = 符号反了。误差是 a − y，梯度指向损失增大的方向。
mistake-missing_bias = 计算 z 时漏加了偏置。
mistake-updated_weights = δ 是经过已经更新的权重传回的，应当使用更新前的权重。
mistake-summed_not_averaged = 各样本的梯度加在了一起，但没有除以样本数。
mistake-half_dropped = 漏掉了平方损失里的 ½，所有 δ 都大了一倍。
mistake-missing_penalty = 漏掉了正则项的梯度。
mistake-penalty_on_biases = 把正则化也用在了偏置上。
mistake-softmax_elementwise = 把 softmax 当成了逐元素函数，但它的每个输出都依赖所有的 z。
mistake-gradient_transposed = ∂L/∂W 被转置了。它等于 δ aᵀ，形状与 W 相同：本层每个神经元占一行。
mistake-forward_transposed = 前向传播时误用了 W 的转置。W 的每一行是一个神经元的权重：z = Wa + b。
mistake-missing_activation = 没有使用激活函数：a 等于 f(z)，而不是 z。
mistake-extra_derivative = 输出层的 δ 多乘了 a(1 − a)。在交叉熵损失下这个因子被约去，δ = a − y。
mistake-wrong_derivative = 这里用的是另一个激活函数的导数。请使用本层激活函数的 f′。
mistake-missing_learning_rate = 漏乘了学习率。应当减去学习率与梯度的乘积。
mistake-shape_swapped = 行和列颠倒了。W 的每一行对应本层的一个神经元。

## A training loop's logged steps

gradient-fault = 你的训练循环的梯度首次出错于第 { $step } 步：第 { $layer } 层的 { $quantity }。
gradient-fault-unknown = 常见错误都无法解释它。请确认批次、损失和惩罚项与你的训练循环一致，梯度已清零，并且每一步都有记录。
seek-to-gradient-fault = 查看该步
step-not-logged = 第 { $step } 步没有记录，这里显示最近的第 { $nearest } 步。
