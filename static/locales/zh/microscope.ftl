## 显微镜

microscope = 显微镜
microscope-hint = 跟随一个样本，用真实的数值走完每一个公式
microscope-sample = 要跟踪的样本
stages = 步骤
previous-stage = 上一步骤
next-stage = 下一步骤
phase-forward = 前向
phase-loss = 损失
phase-backward = 反向
phase-gradients = 梯度
phase-update = 更新
stage-z = 第 { $layer } 层：净活性值
stage-label-mean = 均值
stage-label-sample_update = 单样本
stage-label-batch_update = 整批
stage-a = 第 { $layer } 层：活性值
stage-loss = 损失
stage-delta = 第 { $layer } 层：误差项 δ
stage-gradient = 连入第 { $layer } 层的权重梯度
stage-mean = 批量平均与正则项
stage-sample_update = 只用这个样本更新
stage-batch_update = 用下一个批量更新
after = 更新后
decimals = 小数位数
decimals-count = { $count } 位小数
matrix-description = { $rows } 行 { $columns } 列的矩阵。用方向键选择元素。
invalid-target = 交叉熵要求 y 是概率，取值在 0 到 1 之间。
formula-tanh = tanh({ $plain })
formula-sigmoid = 1 / (1 + exp(−{ $z }))
formula-relu = max({ $plain }, 0)
formula-leaky_relu = max({ $plain }, 0.01 × { $z })
formula-elu = max({ $plain }, 0) + exp(min({ $plain }, 0)) − 1
formula-gelu = 0.5 × { $z } × (1 + tanh(√(2/π) × ({ $plain } + 0.044715 × { $z }³)))
formula-silu = { $plain } / (1 + exp(−{ $z }))
formula-step = [{ $plain } > 0]
formula-softplus = ln(1 + exp({ $plain }))
formula-gaussian = exp(−{ $z }²)
formula-sine = sin({ $plain })
formula-linear = { $plain }
formula-softmax = exp({ $plain }) / Σ exp({ $plain })

## 记号、神经元与权重

notation = 记号
bias-unit = 偏置单元：恒为 1
bias-input = 偏置乘的是 1
chain-rule = 链式法则
through-softmax = 经过 softmax 的雅可比矩阵
sum-of-paths = { $count } 条路径的 权重 × δ 之和
response-description = 激活函数的图像，标有这个神经元所在的位置和该处的切线。

## 隐含空间

hidden-space = 隐含空间
space-description = 所选的层眼中的数据和输入网格。
space-layer = 层
space-side = 激活之前或之后
space-z = 激活前
space-a = 激活后
space-logistic = 在这个空间里，输出层就是逻辑回归。
space-components = 前两个主成分：占方差的 { $percent }%
space-one-unit = 只有一个神经元，点在纵向散开以便观察。
space-two-units = 横轴是第一个神经元，纵轴是第二个

## 回退、分支与分享

drag-to-rewind = 在曲线上拖动可以回看
viewed-step = 回看步数
replaying = 正在重放
return-to-current-step = 回到当前
to-latest = 查看最新
later-steps-preserved = 从第 { $step } 步继续。原来训练到第 { $last } 步的结果保存在“我的网络”中。
fork = 分支
fork-hint = 从这一步复制网络，换个做法来对比
forked = 现在显示的是分支。改动一处后点“开始”：原网络会同时训练，曲线为绿色。
forked-at = 在第 { $step } 步分支
compare = 与当前网络对比
compared-original = 原网络
compared-fork = 分支
swap = 显示另一个网络
stop-comparing = 停止对比
share = 分享

## 经典例题

examples = 经典例题…
example-mazur = Mazur 的反向传播例题
example-ng_and = 吴恩达的与门
example-ng_or = 吴恩达的或门
example-ng_not = 吴恩达的非门
example-ng_xnor = 吴恩达的同或门
example-perceptron_nand = 感知器的与非门
example-saturated_squared = 饱和的神经元：平方损失
example-saturated_cross_entropy = 饱和的神经元：交叉熵

## 诊断

diagnosis = 诊断
progress-early = 现在还看不出这个网络能不能学会。目前没有发现问题。
progress-learning = 训练损失正在下降，没有发现问题。
progress-stalled = 训练损失几乎不再下降，但没有发现已知的问题。可能是数据有噪声、网络太小，或陷入了局部极小值（可换一个随机种子）。
progress-fitted = 网络已经拟合了训练数据，没有发现问题。
diagnostic-onset = 查看问题开始前的第 { $step } 步
apply-remedy = 应用
apply-remedy-hint = 回到第 { $step } 步，并做出这项修改
delta-legend = 各层 δ 的均方根
fault-dead_relus-message = 第 { $layer } 层有 { $percent }% 的神经元对检查过的所有样本都输出 0，梯度传不到它们的权重。
fault-saturation-message = 第 { $layer } 层有 { $percent }% 的值落在激活函数的平坦区，δ 几乎传不过去。
fault-vanishing_delta-message = 第 { $layer } 层的 δ 只有输出层的 { $amount } 倍，前面的层几乎学不动。
fault-exploding_delta-message = 第 { $layer } 层的 δ 是输出层的 { $amount } 倍，没有哪个学习率能同时适合各层。
fault-identical_neurons-message = 第 { $layer } 层有 { $percent }% 的神经元只是在重复别的神经元：权重相同，没有带来新东西。
fault-high_rate-message = 训练损失（当前为 { $amount }）不降反跳：每一步都迈过了头。
fault-overfitting-message = 训练损失在下降，留出样本上的损失却升到了 { $amount }：网络在学习噪声。
fault-generalization_gap-message = 网络拟合了训练样本，但在测试样本上的表现差了 { $percent } 个百分点。
fault-not_learning-message = 训练损失（{ $amount }）几乎不再下降，与总是给出同一个答案相差无几，甚至更差。
fault-unreachable_targets-message = { $percent }% 的目标值超出了输出层激活函数的取值范围，任何权重都无法达到。
fault-step_function-message = 第 { $layer } 层使用阶跃函数，它在跳变的两侧都是平的。因此 f′ = 0，这一层及之前各层的 δ 都为 0，梯度下降无法改变它们的权重。
remedy-lower_rate = 回到问题出现之前，把学习率降到 { $learning_rate }。
remedy-higher_rate = 把学习率提高到 { $learning_rate }。
remedy-leaky_relu = 回到问题出现之前，改用 leaky ReLU，它的斜率永远不为 0。
remedy-tanh = 隐含层改用 tanh：它的斜率最大为 1，δ 衰减得更少。
remedy-new_weights = 用 Xavier 随机权重重新开始。
remedy-scale_inputs = 输入的数值太大。请把它们缩放到 ±1 左右；上传的表格会自动缩放。
remedy-no_penalty = 正则化把权重压在 0 附近。回到问题出现之前，把它关掉。
remedy-larger_network = 试试两个较宽的 tanh 隐含层，并使用学习率为 { $learning_rate } 的 Adam。
remedy-other_inputs = 网络已经足够大，设置也正常，所以这些输入可能不足以决定目标。请试试别的输入。
remedy-train_longer = 网络已经足够大，设置也正常。困难的任务可能在这个水平停留数千步，请再多训练一会儿。
remedy-output_activation = 为输出层换一个适合目标的激活函数：数值用线性，类别用 sigmoid 或 softmax。
remedy-l2 = 回到问题出现之前。就此停止，或加上 { $l2 } 的 L2 正则化再继续。
remedy-more_data = 用更多样本来训练：增加样本，或减少留作测试的比例。
remedy-sigmoid = 改用 sigmoid：它是平滑的阶跃，斜率处处不为 0。
remedy-no_schedule = 学习率调度已把学习率降得太低。请关闭调度。
remedy-no_dropout = 丢弃法在每一步都去掉了一层的大部分神经元。请关闭或调低它。

## 检查自己算的数

check = 检查
