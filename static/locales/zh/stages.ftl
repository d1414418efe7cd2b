## The open microscope, which is loaded lazily

note-z = 每个神经元把输入与 W 中自己那一行相乘、求和，再加上偏置。
neurons-show-a = 上图神经元显示的是 a，不是 z
note-z-theta = 偏置单元是恒为 1 的输入，所以 Θ 的第一列就是偏置。
note-a = 同一个激活函数分别作用于每个净活性值。没有它，所有层会合并成一层。
note-dropout = 丢弃法：m 以概率 p 取 0，每个样本、每一步都重新抽取。除以 1 − p 使均值不变，所以预测时不需要掩码。
note-softmax = Softmax 同时考虑所有净活性值，输出都为正，且总和为 1。
note-loss-squared = 用一个数衡量这个样本的输出与目标值相差多远。
note-loss-cross_entropy = 正确答案得到的概率越小，损失就越大。
note-delta-output = δ = ∂L/∂z：净活性值增大时，损失增大得有多快。
note-delta-cross-entropy = δ = ∂L/∂z。使用交叉熵时，激活函数的导数恰好约去，只剩下误差。
note-delta-softmax = Softmax 的每个输出都依赖所有净活性值，所以 δ 要经过整个雅可比矩阵。
note-delta = 每个神经元沿原来的权重收集后一层的 δ，再乘以自己的导数。
note-delta-dropout = δ 经过同一个掩码：被丢弃的神经元没有影响损失，所以它的 δ 为 0。
note-delta-step = 阶跃函数是平的，所以无论误差多大，f′ = 0，δ = 0。这一层及之前的权重都无法学习。
note-delta-theta = δ 沿原来的权重传回。第 0 行对应偏置单元，需要舍去。
note-gradient = 一个权重的梯度，等于它终点的 δ 乘以它起点的活性值。
note-mean = 下一个批量有 N = { $samples } 个样本，结构化风险 R = { $loss } + { $penalty }。偏置不参与正则化。
note-proximal = L1 不在这个梯度中：它在更新之后收缩权重。
note-bias-correction = m̂ 和 v̂ 是 m 和 v 分别除以 1 − βᵗ。
note-scheduled-rate = 按学习率调度，本轮的 α = { $rate }。
before-shrinking = 收缩前
then = 然后
note-sample_update = 假如批量里只有这个样本，优化器会这样更新。网络不会被改动。
note-batch_update = 这正是下一步要做的更新，来自批量中的 { $samples } 个样本。
outcome-sample_update = 这个样本的损失
outcome-batch_update = 这个批量的损失
outcome-hint = 更新所有层之前和之后
window-row = 神经元
window-column = 输入
check-title = 检查我的计算
check-clear = 清空
check-clear-warning = 清空所有数字？
check-explained = 用第 { $step } 步的权重，为正在跟踪的样本算出其中任意几项，其余留空即可。
check-dropout = 请使用显微镜里显示的丢弃掩码。
check-too-large = 这个网络的数值太多，不适合填表。可以用程序发送到 /check。
check-digits = 舍入
check-digits-count = 保留 { $count } 位
check-correct = 你填写的数值全部正确。
check-stale = 数值已经改动，请重新检查。
check-first-error = 第一个出错的量是
check-several = 以上任何一种错误都会得到你的结果。
check-unknown = 常见错误都得不到这样的结果，请再看看标出的那个数。
