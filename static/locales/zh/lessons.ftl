## The list

lessons-title = glassnet：课程
course-title = 从一个神经元到自动微分
course-explained = 每课大约十分钟。先预测会发生什么，再在真实的网络上动手验证。
steps-done = { $done }／{ $steps }
lesson-done = 已完成
begin = 开始学习
continue-lesson = 继续
repeat-lesson = 再学一遍
lesson-file-issue = { $file } 第 { $line } 行：{ $message }

## A step

predict = 先预测：
task-heading = 动手试试：
your-answer = 你的答案
check-answer = 检查
answer-incorrect = 还不对
check-failed = 暂时无法检查，正在重试…
goal-met-values = 达成目标时：
goal-met = 完成。
as-predicted = 完成，你的预测是对的。
not-as-predicted = 完成，不过和你的预测不一样。
step-removed = 课程中已没有这一步。
image-unavailable = 无法加载图片 { $name }。
enlarged-image = 图片
write-lessons = 编写课程
restart-step = 重新开始
skip = 跳过
next-step = 下一步
finish-lesson = 全部课程
neuron-figure = 神经细胞：树突通向细胞体，轴突从细胞体伸出
dendrites = 树突
cell-body = 细胞体
axon = 轴突
fact-train_loss = 训练损失
fact-test_loss = 测试损失
fact-train_accuracy = 训练准确率
fact-test_accuracy = 测试准确率
fact-step = 步数
fact-last_step = 已训练的步数
fact-epoch = 轮数
fact-parameters = 权重和偏置的个数
fact-hidden_layers = 隐含层数
fact-delta_ratio = 第一层的 δ ÷ 输出层的 δ
fact-initial_delta_ratio = 起点处第一层 δ ÷ 输出层 δ
fact-learning_rate = 学习率
fact-batch_size = 批量大小
fact-optimizer = 优化器
fact-l2 = L2 正则化
fact-validation_loss = 验证损失
fact-validation_accuracy = 验证集准确率
fact-epochs_from_best = 距最佳一步的轮数
fact-epochs_after_best = 最佳一步之后训练的轮数
fact-early_stopping = 提前停止的轮数
fact-l1 = L1 正则化
fact-zero_weights = 为 0 的权重
fact-dropout = 丢弃概率
fact-schedule = 学习率调度
fact-init = 初始权重
fact-init_scale = 初始权重的 σ
fact-width = 最宽一层的单元数
fact-samples = 训练样本数
fact-largest_error = 最大误差
fact-terms = 项数
fact-symbolic_size = 导数中的符号个数
fact-point = x
fact-marks = 你的最好成绩

## Exercises

exercises = 练习
exercise-forward = 前向传播
exercise-forward-summary = 形状、z、a 和损失，数字都可以心算。
exercise-backward = 完整的一步
exercise-backward-summary = 前向传播、反向传播 δ、求梯度、更新权重，使用 ReLU。
exercise-sigmoid = 使用 sigmoid
exercise-sigmoid-summary = 用 sigmoid 和交叉熵完成一整步，需要计算器。
practise-one = 做一道
sentence-separator = { "" }
problem-statement = { $hiddenCount ->
        [0] 输出层是 { $output }。
        [1] 隐含层的激活函数：{ $hidden }；输出层的激活函数：{ $output }。
       *[other] 两个隐含层依次是 { $hidden } 和 { $second }，输出层是 { $output }。
    }
given-squared = 损失为 L = ½ (a − y)²。
given-cross_entropy = 损失函数为 L = −y ln a − (1 − y) ln(1 − a)。
statement-precision = 每一步的结果都可以保留 { $count } 位小数。
statement-learning-rate = 学习率为 { $rate }。
part-forward = 前向传播
part-backward = 反向传播
part-update = 更新一次之后
shape-of = 形状
updated = 新的
asked-shape = W{ $layer } 的形状，第 { $cell } 个数
asked-z = 第 { $layer } 层的 z，第 { $cell } 个数
asked-a = 第 { $layer } 层的 a，第 { $cell } 个数
asked-loss = 损失
asked-delta = 第 { $layer } 层的 δ，第 { $cell } 个数
asked-dW = W{ $layer } 的梯度，第 { $cell } 个数
asked-db = b{ $layer } 的梯度，第 { $cell } 个数
asked-new_W = 新的 W{ $layer }，第 { $cell } 个数
asked-new_b = 新的 b{ $layer }，第 { $cell } 个数
submit-answers = 提交
submit-blanks-warning = 还有 { $blanks } 个空格，仍要提交吗？
graded-exercises = 已批改：
submit-once-hint = 每份题只能提交一次。还有 { $blanks } 个空格未填。
fix-fields = 有标记的空格里不是数。请改正或清空后再提交。
score = 得分：{ $percent }%
verdict-right = 正确
verdict-follows = 按你前面的数来算是对的
verdict-repeated = 与前面是同一个错误，不再扣分。
verdict-wrong = 正确答案
verdict-blank = 未作答
open-in-microscope = 在显微镜中查看
another-exercise = 换一个网络

## For the teacher

progress = 学习进度
last-step = 最近所在
common-mistakes = 常见错误
no-mistakes = 目前没有发现典型错误
student-count = { $count } 名学生：
grades-csv = 下载成绩（CSV）
worksheets = 打印练习
worksheet-count = 份数
worksheet-seed = 套题编号
print = 打印
student-name = 姓名
sheet = 练习 { $set }-{ $number }
answer-key-title = 练习 { $set }-{ $number } 的答案
