## Uploading

drop-a-file = 把 CSV、TSV、文本或 XLSX 文件拖到这里
choose-a-file = 选择文件
table-limits = 每行一个样本。最多 { $size } MiB、{ $rows } 行、{ $columns } 列。
paste-cells = 也可以在电子表格中复制单元格，粘贴到这里
pasted-cells = 粘贴的单元格
file-too-large = 文件超过了 { $limit } MiB 的上限。
table-uploading = 正在上传…
table-parsing = 正在读取…
my-tables = 我的表格
row-count = { $count } 行

## The preview

reading-sheet = 工作表
reading-header = 第一行
header-true = 列名
header-false = 数据
reading-separator = 分隔符
comma = 逗号
semicolon = 分号
tab = 制表符
spaces = 空格
reading-encoding = 编码
reading-decimal = 小数点
auto-detected = 自动判断
reading-keep_case = “Yes”与“yes”
keep-case-false = 同一个标签
keep-case-true = 两个标签
edit-missing-values = 编辑缺失值代码
missing-values-of = { $column } 的缺失值代码，用分号分隔
no-missing-values = 无
reset-parse-options = 恢复默认读法
rows-without-target = 有 { $count } 行没有要预测的值，不会使用。
alternative-title = 从第一行开始
alternative-not-data = 保留这些行
alternative-long-rows = 保留这些行
alternative-index = 保留这一列
alternative-bad-cells = 按标签读取
alternative-respelled = 区分这些标签
alternative-percent = 按标签读取
alternative-unit = 按标签读取
alternative-mixed-units = 按标签读取
alternative-equal-numbers = 按标签读取
alternative-parentheses = 按标签读取
alternative-dates = 按标签读取
alternative-thousands = 这是小数点
alternative-decimals = 这是千位分隔符
alternative-header-guessed = 这是数据
alternative-no-header-guessed = 这是列名
alternative-short-header = 第一列没有名称
alternative-merged-cells = 保持为空
alternative-long-integers = 按数值读取
alternative-missing-labels = 保留为标签
alternative-sentinel = 按缺失值处理
kind-of = { $column } 的类型
kind-number = 数值
kind-category = 类别
kind-text = 文本
target-column = 预测目标
missing-value-count = 缺失 { $count } 个
category-count = { $count } 种
table-size = 共 { $rows } 行、{ $columns } 列，勾选的 { $inputs } 列作为输入。
target = 预测目标
task = 任务
task-classification = 分类
task-regression = 回归
build-network = 建立网络
apply-columns = 用于当前网络

## Results

split = 数据集
actual = 实际
predicted = 预测
predicted-target = 预测的 { $name }
confusion-description = 混淆矩阵：每行是一个实际类别，每列是一个预测类别
frequent-errors = 最常见的错误：实际 → 预测
correct-count = { $count } 个中对了 { $right } 个
predicted-description = 预测值对实际值。预测完全正确时，所有点都在对角线上。
mean-error = { $count } 个样本，平均误差 { $error }
highest-loss-sample = 样本 { $sample }：实际为 { $actual }，预测为 { $predicted }
highest-loss-rows = 点击可跟踪该样本
highest-loss-images = 实际 → 预测；点击可跟踪
weight-image-count = 第一层的权重：{ $units } 个中的 { $count } 个
unknown = 未知
draw-here = 在这里写一个数字
digit-canvas-description = 在这里写一个数字。方向键移动笔尖，按住 Shift 即可书写。
rasterized-input = 网络的输入
clear-digit-canvas = 清除
another-image = 从数据中随机选一张

## Export

export-files = 文件
export-json = JSON
export-json-hint = 网络及其数据，可在任何 glassnet 中导入
onnx-title = 导入 { $name }
onnx-explained = 这是一个 { $shape } 网络。ONNX 文件不含样本，请选择用于展示它的数据。
onnx-choose-data = 请选择…
onnx-target = 要预测的列
onnx-scaled = 模型训练时使用了缩放后的数值：标准化的列，或 0 到 1 的像素
onnx-import = 导入
export-onnx = ONNX
export-onnx-hint = 用于 onnxruntime 等工具
export-numpy = NumPy 脚本
export-numpy-hint = 几行预测代码，带有训练好的权重
export-pytorch = PyTorch 脚本
export-pytorch-hint = 带有训练好的权重的模块
export-csv = 训练历史（CSV）
export-csv-hint = 各轮的损失和准确率
export-diagram = 网络图
export-diagram-hint = PNG，与页面上一致
export-output = 输出图
export-output-hint = PNG，右侧当前的视图
export-curve = 曲线图
export-curve-hint = PNG，带有各项得分
