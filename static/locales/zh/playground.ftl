## 所有页面

page-title = glassnet：神经网络实验场
docs-title = glassnet API
missing-title = 这个地址没有页面
needs-script = glassnet 需要 JavaScript。
nav-playground = 实验场
nav-gradients = 梯度
nav-approximation = 通用近似
api-docs = API
other-language = English
theme-light = 浅色主题
theme-dark = 深色主题
close = 关闭
loading = 正在加载
reload = 重新加载
chunk-load-failed = 页面的一部分未能加载。
input-image = 输入网络的图像
copy = 复制
copied = 已复制
needs-number = 这不是一个数。请输入 0.5、1/2 或 45% 这样的数，或按 Esc 取消。
needs-at-least = 请输入不小于 { $min } 的数。
needs-at-most = 请输入不大于 { $max } 的数。
number-ambiguous = “{ $text }”有两种读法。小数请用小数点，千位请不要加分隔符。
result-stale = 输入确认后才有结果：按 Enter 确认，或按 Esc 取消。
result-failed = 这个输入没有结果。
result-none = 还没有结果。
not-sent = 刚才的操作没有送达服务器。现在连接已恢复，请再试一次。
loss-changed = 为了适应输出层的激活函数，损失函数已改为：{ $loss }。
needs-integer = 请输入 { $min } 到 { $max } 之间的整数。

## 提示

server-failed = 服务器未能完成这项操作。
unreachable = 无法连接服务器。
disconnected = 与服务器的连接已断开，正在重连……
no-socket = 无法建立实时连接。如果服务器在代理之后，代理必须转发 WebSocket。配置方法见 docs/server.md 的“Behind a proxy”一节。
invalid-url = 这个链接无法使用：{ $reason }
share-not-found = 没有这个分享的网络。它可能已被撤回，也可能链接不完整。
network-not-found = 这台服务器上没有那个网络，已为你新建一个。
previous-run-preserved = 刚才的训练结果保存在“我的网络”中。
paused-target = 已暂停：训练损失达到了目标值。
paused-early_stopping = 已提前停止：验证损失已有 { $epochs } 轮没有改善。它在第 { $step } 步最低。
to-best-step = 回到最佳的一步
best-step = 最佳
paused-idle = 因无人观看，已暂停。
paused-error = 服务器无法继续训练，已暂停。
diverged-learning_rate = 训练发散了：第 { $step } 步数值溢出，网络停在前一步。学习率为 { $rate } 时，每次更新都比上一次偏得更远。请先回退或重置，再调低学习率。
diverged-penalty = 训练发散了：第 { $step } 步数值溢出，网络停在前一步。在当前的 L2 正则化下，每一步都把权重乘以 1 − αλ = { $factor }。请先回退或重置，再调低 λ 或学习率。

## 训练

training = 训练
play = 开始
pause = 暂停
reset = 重置为初始权重
seek-to-divergence = 回退
undo = 撤销上一次重新开始
new-seed = 换随机种子：另一组初始权重
one-step = 单步
one-epoch = 一轮
epoch = 轮数
step = 步数
speed = 速度
speed-steps = { $rate } 步/秒
speed-epochs = { $rate } 轮/秒
speed-unlimited = 全速

## 设置

settings = 训练设置
more = 更多
learning_rate = 学习率
batch_size = 批量大小
batch-all = 全部
optimizer = 优化器
optimizer-sgd = SGD
optimizer-momentum = 动量法
optimizer-nesterov = Nesterov
optimizer-adagrad = AdaGrad
optimizer-rmsprop = RMSProp
optimizer-adam = Adam
optimizer-adamw = AdamW
l2 = L2 正则化
l1 = L1 正则化
dropout = 丢弃法
schedule = 学习率调度
schedule-none = 恒定
schedule-step = 分段衰减
schedule-exponential = 指数衰减
schedule-cosine = 余弦衰减
schedule_epochs = 调度轮数
schedule_gamma = 衰减因子 γ
early_stopping = 提前停止
option-off = 关
coefficients = 系数
options-in-use = 已用 { $count } 项
momentum = 动量 μ
beta1 = 衰减率 β₁
beta2 = 衰减率 β₂
weight_decay = 权重衰减
l1_update = L1 更新方式
l1_update-proximal = 精确归零
l1_update-subgradient = 次梯度
loss = 损失函数
loss-cross_entropy = 交叉熵
loss-squared = 平方损失
init = 初始权重
init-xavier = Xavier
init-he = He
init-normal = 正态分布
init-uniform = 均匀分布 ±0.5
init-zeros = 全零
init_scale = 标准差 σ
seed = 随机种子
dtype = 精度

## 数据

data = 数据
dataset-circle = 圆环
dataset-xor = 异或象限
dataset-gaussians = 两个高斯分布
dataset-moons = 双月
dataset-spiral = 螺旋
dataset-spirals3 = 三臂螺旋
dataset-blobs3 = 三个点簇
dataset-slope = 斜面（回归）
dataset-hills = 丘陵（回归）
dataset-sine_1d = 正弦（单输入）
dataset-steps_1d = 阶梯（单输入）
dataset-and_gate = AND 与门
dataset-or_gate = OR 或门
dataset-nand_gate = NAND 与非门
dataset-not_gate = NOT 非门
dataset-xor_gate = XOR 异或门
dataset-xnor_gate = XNOR 同或门
dataset-given = 自己的数据
draw-points = 自己点出数据
preset = 推荐一个网络
preset-hint = 能在 { $epochs } 轮内学会这组数据的结构和设置
samples = 样本数
noise = 噪声
test-fraction = 测试集比例
validation-fraction = 验证集比例
features = 输入特征
split-counts = 训练样本 { $train }，测试样本 { $test }
split-counts-validation = 训练 { $train } 个，验证 { $validation } 个，测试 { $test } 个

## 网络图

network = 网络
show = 显示
hidden-layers = { $count } 个隐含层
add-layer = 增加一个隐含层
remove-layer = 删除最后一个隐含层
add-neuron = { $layer }：增加神经元
remove-neuron = { $layer }：减少神经元
units-of = { $layer }：神经元个数
activation-of = { $layer }：激活函数
layer-input = 输入层 ({ $layer })
layer-hidden = 第 { $layer } 层
layer-output = 输出层 ({ $layer })
input-named = 输入 { $name }
neuron-named = { $layer }，神经元 { $unit }
strip-of = { $layer }，{ $units } 个神经元
activation-tanh = tanh
activation-sigmoid = sigmoid
activation-relu = ReLU
activation-leaky_relu = leaky ReLU
activation-elu = ELU
activation-gelu = GELU
activation-silu = SiLU
activation-step = 阶跃
activation-softplus = softplus
activation-gaussian = 高斯
activation-sine = 正弦
activation-linear = 线性
activation-softmax = softmax
paint-a = 一个样本的活性值；连线向前传递 { $w }·a
paint-delta = 一个样本的误差项 δ；连线向后传递 { $w }·δ
paint-weights = 权重和偏置，点击即可修改
paint-gradients = 结构化风险在整个训练集上的梯度
paint-matrices = 每个神经元一行，每个输入一列
paint-axes = 点击连线或偏置，把它设为坐标轴
matrix-of = { $layer }：{ $units } × { $inputs } 个权重的热力图
first-layer-images = 第一层 { $count } 个神经元的权重图像
preview-weights = 它的权重
preview-sensitivity = 这张图像处的 ∂z/∂x
zero-weights = { $total } 个权重中有 { $count } 个为 0
dropped-legend = × 表示下一步中对该样本被丢弃
distributions = 各层 z、a、δ 和 W 的分布
parameter-count = { $count } 个参数
edges-description = 各层之间的连线。打开一个神经元即可查看和修改它的权重。
flow-forward = 信号向前传播 →
flow-backward = ← δ 反向传播
sample = 样本
sample-named = 样本 { $sample }
sample-custom = 自定义样本
bias = 偏置
bias-of = { $neuron }：偏置
weight-from = 来自输入 { $input } 的权重
drag-weight = 第 { $input } 个权重的滑块
drag-bias = b 的滑块
value = 数值
times-input = × 输入
go-to-neuron = 神经元
go-to-input = 输入

## 输出

output = 输出
show-test = 测试样本
class = 类别 { $label }
click-to-select = 点击一个点
click-to-add = 点击添加
clear-points = 清除所有点
map-first-output = 只显示第一个输出
map-slice = 其余列取均值
single-sample = 只有一个样本。训练使每个输出（横条）向它的目标值（竖线）靠近。
single-output = 输出 { $unit }
single-target = 目标 { $value }
map-description = 网络在平面上的输出及数据点。方向键移动光标，回车键相当于点击。
curve = 曲线
curve-description = 曲线及当前查看的步数
measure-loss = 损失
measure-accuracy = 准确率
measure-delta = δ 的大小
log-scale = 对数坐标
axis-step = 步
axis-epoch = 轮
axis-switch-from-step = 横轴按步计数。改为按轮
axis-switch-from-epoch = 横轴按轮计数。改为按步
curve-empty = 训练后这里会画出曲线
accuracy-suffix = 正确
split-train = 训练集
split-validation = 验证集
split-test = 测试集
penalty = 正则项
weights-edited = 修改了 { $count } 个权重

## 已保存的网络与代码

name = 名称
unnamed = 未命名的网络
my-networks = 我的网络
no-networks = 还没有网络。一旦训练或修改，网络就会自动保存。
new-network = 新建网络
import-file = 导入 JSON 或 ONNX
network-progress = 第 { $epoch } 轮，损失 { $loss }
show-more = 显示更多
open = 打开
delete = 删除
delete-permanently = 永久删除
export = 导出
not-an-export = “{ $name }”不是网络的 JSON 导出文件，或已被改动：{ $reason }
gradient-fault-marker = 梯度有误
own-images = 你的图像
with-weights = 从当前权重开始

## Real data

data-generated = 图形
data-tables = 真实数据
dataset-iris = 鸢尾花
dataset-wine = 葡萄酒
dataset-penguins = 企鹅
dataset-digits = 手写数字
dataset-mnist = MNIST
dataset-size = { $samples } × { $columns }
upload-table = 使用自己的表格
change-columns = 重新选择列
predicts = 根据 { $columns } 列预测“{ $target }”。
left-out = 未使用：{ $columns }。
left-out-id = 编号
left-out-text = 自由文本
left-out-empty = 空列
left-out-other_target = 另一个目标
left-out-not_chosen = 未使用
without-target = 有 { $count } 行缺少目标值，无法使用。
credit = 数据来源：{ $credit }。许可：{ $licence }。
panel-results = 结果
panel-worst = 最差样本
panel-map = 决策图
panel-weights = 权重
panel-try = 试一试
panel-draw = 手写
panel-hidden-space = 隐含空间
landscape = 损失地形
panel-landscape = 地形
axis-x = 横轴的列
axis-y = 纵轴的列
from-test-split = 来自测试集

## In a class

nav-class = 课堂
class-title = glassnet：课堂
challenge = 挑战
teacher-paused = 老师暂停了全班的训练。
students-network = { $name } 的网络
guest-limit = 正在查看分享网络的访客太多。一有空位，本页就会打开。
too-many-pages = 你打开的 glassnet 页面太多了。请关闭一个后再使用本页。

## Faults

fault-dead_relus = ReLU 死亡
fault-saturation = 饱和
fault-vanishing_delta = δ 消失
fault-exploding_delta = δ 爆炸
fault-identical_neurons = 神经元相同
fault-high_rate = 学习率过高
fault-overfitting = 过拟合
fault-generalization_gap = 泛化较差
fault-not_learning = 没有在学习
fault-unreachable_targets = 目标超出范围
fault-step_function = 无法学习

## Lessons

nav-lessons = 课程
hint-lesson = 第一次接触？从第 1 课开始。
layout = 界面
layout-basic = 简洁
layout-full = 完整
layout-basic-hint = 只保留要点，并附说明
layout-full-hint = 全部设置和视图
present = 投影演示
stop-presenting = 退出演示
maximize-panel = 最大化：{ $panel }
restore-panel = 还原：{ $panel }
panel-name-data = 数据
panel-name-network = 网络
panel-name-output = 输出
panel-name-loss = 曲线
panel-name-microscope = 显微镜
introduction-paused = 点击 ▶，训练一个神经网络。
introduction-paused-detail = 它会学着把蓝点和橙点区分开。
introduction-playing = 网络正在学习。
introduction-playing-detail = 它不断调整权重，让错误越来越少。
basic-data = 选一种图案
basic-output = 网络的答案
basic-loss = 误差
basic-train = 用来学习的点
basic-test = 没见过的点
basic-layer-input = 位置
paint-images = 每个方块是一个神经元的权重图像
basic-layer-output = 答案
basic-x1 = 左右
basic-x2 = 上下
caption-neuron = 神经元。
caption-neuron-detail = 小图显示它对每个位置的反应，指向它可以放大。
caption-edge = 权重。
caption-edge-detail = 它把一个神经元混入下一个。蓝色是加，橙色是减，越粗作用越强。
caption-colors = 圆点是样本。
caption-colors-detail = 背景是网络对该处颜色的猜测。
caption-enlarged = 一个神经元的图。
caption-enlarged-detail = 蓝色处它的值高，橙色处它的值低。
caption-curve = 网络学得越好，它就越低。
sweep = 批量对比
