## 两个实验室共用

formula = 公式
lab-examples = 示例…
type-formula = 请输入公式，或选择一个例子。

## 梯度

gradients-title = glassnet：求梯度的各种方法
lab-example-baydin = 两个输入（Baydin 等）
lab-example-neuron = 逻辑神经元（邱锡鹏）
lab-example-shared = 共用的中间结果
lab-example-repeated = 常量与重复的子式
lab-example-branch = 分支
lab-example-logistic = Logistic 映射
parsed-formula = 理解为
methods = 函数值与梯度
with-respect-to = 对哪个变量求导
by-each-method = 各种方法求得的 ∂f/∂{ $name }
method-reverse = 反向模式
method-forward = 前向模式
method-symbolic = 符号微分
method-central_difference = 中心差分
method-forward_difference = 前向差分
method-backprop = 反向传播
method-autodiff = 自动微分
not-defined = 无定义
at-corner = 这一点正好在折点或间断点上，f 在这里可能不可导。自动微分按约定取值，而差分看到的是两侧的斜率，所以结果不一定相同。
formula-help = 可以输入 2x、x²、½、|x|、pi、exp、ln、lg、log2、sqrt、sin、sinh、arctan 等函数、max、min、σ(z) 或任意激活函数、if(x > 0, a, b)，以及带名字的部分：u = x y; u + sin(u)。
gradient-views = 求梯度的方法
tab-automatic = 自动微分
tab-graphs = 静态与动态计算图
tab-symbolic = 符号微分
tab-numerical = 数值微分
tab-network = 用于网络
tab-step = 一步训练
mode = 模式
from-start = 从头开始
previous-tape-step = 后退
next-tape-step = 前进
graph-description = 计算图。图下方逐步写出每一步的计算。
graph-too-large = 这个计算图有 { $count } 个节点，太大，无法绘制。
legend-reverse = 方框里是数值，连线上是局部导数，方框下面是 f 对它的导数。
legend-forward = 方框里是数值，连线上是局部导数，方框下面是它对 { $name } 的导数。
costs = 求出整个梯度所需的乘加次数：反向模式 1 遍共 { $reverse } 次，前向模式 { $passes } 遍共 { $forward } 次。
value-input = 这是输入。
value-computed = 前向计算求出数值，并在每条进入的连线上记下局部导数。
adjoint-paths = { $count ->
        [0] 反向计算从结果开始。
        [1] 沿路径相乘。
       *[other] { $count } 条路径在这里汇合：各自相乘，再相加。
    }
static-title = 静态计算图：{ $count } 个节点。
static-times = 构建一次用时 { $build } µs，此后每求一点的梯度用时 { $run } µs。
static-explained = 常量已折叠，重复的子式已合并。它不能再改变，所以包含分支的两侧。
dynamic-title = 动态计算图：{ $count } 个节点。
dynamic-times = 每一点都重新记录，连同求梯度用时 { $run } µs。
dynamic-explained = 它只记录实际执行的运算。选择“分支”示例，把 x 改成负数试试。
unlisted-network = 不在列表中的网络
step-compile = 追踪并编译（仅一次）
step-static = 静态图一步（{ $executor }）
step-dynamic = 动态一步（NumPy）
step-ratio = 动态 ÷ 静态
step-measured = 取五次运行中最快的一次，批量大小为 { $batch }。
step-reduced = 训练时的批量大小为 { $total }，按它计时耗时太长。
step-legend = 每行是一个运算及其形状，@ 表示矩阵乘法。指向某一行可查看它的输入。θ 是全部参数，g 是其梯度，α 是学习率，t 是步数，s 是优化器的状态，′ 表示新值。
step-phase-forward = 前向传播
step-phase-backward = 反向传播
step-phase-update = 参数更新
step-operations = { $count } 个运算
step-omitted = ……另有 { $count } 个。
too-large-to-show = 这个导数写出来太长，无法显示。这就是表达式膨胀。
symbolic-size = 写出来需要 { $size } 个符号，而能求出所有导数的计算图只有 { $tape } 个节点。
swell-title = 表达式膨胀
swell-explained = 把 Logistic 映射 4x(1 − x) 反复代入自身。计算图只存一次的东西，写成公式却要一再重复。
swell-x-axis = 嵌套次数
swell-symbolic = 导数的符号数
swell-tape = 计算图的节点数
no-variables = 这个公式没有变量。
numerical-explained = 两种差分求 ∂f/∂{ $name } 的误差。向左看，误差随 Δx 或 Δx² 减小，直到舍入误差占了上风，又重新增大。曲线断开处表示误差恰为 0，或超出了 f 的定义域。
numerical-description = 前向差分与中心差分的误差随 Δx 的变化，双对数坐标。
slope = 斜率 { $order }
rounding-floor = 舍入误差
first-network = 实验场的默认网络（未训练）
compared-on = 结构化风险在前 { $samples } 个训练样本上的梯度，列出 { $total } 个参数中的 { $shown } 个。网络较小时还会用自动微分。
kink = 折点
kink-explained = 在标有“折点”的行里，ReLU 或 L1 正则项的折点（或阶跃函数的跳变点）落在 Δx 之内。反向传播取一侧的斜率，差分则跨越两侧，两者都没有错。这些行不计入最大差异。
largest-difference = 最大差异
cost = 计算量
cost-passes = { $cost } 遍
cost-operations = { $cost } 个节点
time = 用时

## 通用近似

approximation-title = glassnet：通用近似定理
function-wave = 正弦波
function-wiggle = Nielsen 的曲线
function-bump = 鼓包
function-corner = 折角
function-root = 平方根
function-jump = 跳变（不连续）
draw-function = 手绘
drawn-function = 请在下方的大图上画出 f
drawn-points = f 就是画出的曲线。
not-trained = 尚未训练
term-count = 项数 m
phi = 激活函数 φ
epsilon = 容差 ε
approximation-method = 得到 F 的方法
way-construct = 构造
way-hand = 手动
way-train = 训练
way-construct-explained = 无需训练：一项是常数，其余每一项是一个台阶，高度等于 f 在这一段的增量。f 变化越快的地方台阶越密。增大 m，直到 F 落在容差带内。
way-relu-explained = 无需训练：一项是常数，其余每一项让折线拐一次弯，使它经过 f 上的一个点。增大 m，直到 F 落在容差带内。
way-hand-explained = 在“各项”图中拖动圆点，或使用方向键：左右改变位置，上下改变 v。一上一下两个台阶就组成一个鼓包。
way-train-explained = 一个普通的 1-m-1 网络从随机的台阶出发，用 Adam 学习 f 上的 101 个点。它的输出偏置会再加上一个常数。
term-height = 第 { $index } 项的 v
term-centre = 位置 −b/w
term-steepness = w
term-handle = 第 { $index } 项
clear-terms = 清零
restart-training = 重新开始
open-in-playground = 在实验场中打开
promises-title = 定理保证了什么
promises = 设 φ 连续、有界、单调递增且不是常数。对 [0, 1] 上任意连续的 f 和任意 ε > 0，都存在 m 以及 v、w、b，使 F 处处与 f 相差不到 ε。
does-not-promise-title = 它没有保证什么
does-not-promise = 它不保证 m 很小，不保证训练能找到 F，也不保证 F 在 [0, 1] 之外正确。跳变无法逼近。ReLU 无界，需要用定理后来的推广形式。
drawing-description = 在这里画出 f。方向键移动笔尖，按住 Shift 即可绘制。
sum-title = f 与总和 F
terms-title = 各项
errors-title = 最大误差随 m 的变化
largest-error = 最大误差
within-band = 在容差带内
outside-band = 超出容差带
your-sum = 当前的 F
