## The list of files

editor-own-lessons = 你的课程
editor-built-in-lessons = 内置课程
editor-no-lessons = 你还没有自己的课程。可以新建一门，或复制一门内置课程再修改。
editor-new-lesson = 新建课程
editor-copy-lesson = 复制课程
editor-copy = 复制
editor-edit = 编辑
editor-start = 开始编写
editor-replace-built-in = 用它替换学生看到的内置课程
editor-replaced = 已被你的课程替换
editor-step-count = { $count } 步
editor-issue-count = { $count } 处问题
editor-not-found = 没有名为 { $name } 的课程文件。

## The editor

editor-saved = 已保存
editor-unsaved = 有未保存的修改
editor-never-saved = 尚未保存
editor-save = 保存
editor-undo = 撤销
editor-view = 视图
editor-form = 表单
editor-yaml = YAML
editor-form-unavailable = YAML 有效且含有步骤列表后，表单会恢复。
editor-conflict = 你打开这门课程之后，它已在别处被保存过。你的修改还在这里，但尚未保存。
editor-conflict-deleted = 你打开这门课程之后，它已被删除。你的版本还在这里。
editor-keep-both = 作为副本继续
editor-load-saved = 载入已保存的版本
editor-save-mine = 保存我的版本
editor-save-mine-warning = 覆盖另一个版本
editor-step-number = 第 { $number } 步
editor-line-number = 第 { $number } 行
editor-has-issue = 有问题
editor-text-language = 编写语言
editor-language-en = English
editor-language-zh = 中文
editor-lesson = 课程
editor-lesson-title = 课程标题
editor-lesson-summary = 简介
editor-steps = 步骤
editor-new-step = 新的一步
editor-add-step = 添加一步
editor-move-up = 上移这一步
editor-move-down = 下移这一步
editor-duplicate-step = 复制这一步
editor-delete-step = 删除这一步
editor-delete-warning = 彻底删除，已布置的作业也将无法打开

## A step

editor-title = 步骤标题
editor-text = 正文
editor-markdown-hint = 用 **文字** 加粗，用 $x^2$ 写行内公式，用 $$x^2$$ 写独立公式。
editor-bold = 加粗
editor-formula = 插入公式
editor-image = 插入图片
editor-image-description = 图片说明
editor-upload = 上传图片
editor-image-limits = PNG、JPEG、GIF、WebP 或 SVG，不超过 { $limit } MiB
editor-image-size = { $name } 超过了 { $limit } MiB。
editor-question-section = 预测
editor-add-question = 添加问题
editor-remove-question = 删除问题
editor-question = 问题
editor-options = 选项（请选中正确的一项）
editor-option = 选项 { $number }
editor-right-option = 选项 { $number } 正确
editor-remove-option = 删除选项 { $number }
editor-add-option = 添加选项
editor-task-section = 任务与目标
editor-task = 要做什么
editor-because = 解释（完成这一步后显示）
editor-goal = 以下条件全部满足时，这一步完成
editor-no-goal = 没有条件时，不做检查
editor-add-condition = 添加条件…
editor-remove-condition = 删除条件：{ $fact }
editor-comparison = 比较方式：{ $fact }
editor-comparison-min = 至少
editor-comparison-max = 至多
editor-comparison-range = 介于
editor-comparison-near = 约为
editor-comparison-within = 容差
editor-comparison-equal = 等于
editor-fact-answer = 学生输入的数
editor-fact-way = 方法
editor-fact-status = 训练状态
editor-way-construct = 构造
editor-way-hand = 手动
editor-way-train = 训练
editor-status-diverged = 已发散
editor-status-finite = 未发散

## A step's screen

editor-screen-section = 正文旁的画面
editor-page = 页面
editor-page-playground = 实验场
editor-page-approximation = 通用近似实验
editor-page-gradients = 梯度实验
editor-page-exercise = 手算练习
editor-set-up = 在实验场中设置
editor-set-up-hint = 在那里选好数据和网络，再点页眉中的书本图标。
editor-lab-formula = 函数
editor-lab-point = 取值点
editor-exercise-kind = 类型
editor-own-network = 使用自定义形状的网络
editor-inputs = 输入个数
editor-layer-units = 第 { $number } 层：单元数
editor-layer-activation = 第 { $number } 层：激活函数
editor-output-activation = 输出层：激活函数
editor-panels = 面板
editor-panel-data = 数据
editor-panel-network = 网络
editor-panel-output = 输出
editor-panel-loss = 损失曲线
editor-panel-microscope = 显微镜
editor-controls = 控件
editor-control-play = 播放
editor-control-steps = 单步
editor-control-seed = 重新随机权重
editor-control-layers = 层数与单元数
editor-control-units = 单元数
editor-control-activation = 激活函数
editor-control-features = 输入特征
editor-control-learning_rate = 学习率
editor-control-batch_size = 批量大小
editor-control-optimizer = 优化器
editor-control-l2 = L2 正则化
editor-control-l1 = L1 正则化
editor-control-schedule = 学习率调度
editor-control-dropout = 丢弃
editor-control-validation = 提前停止
editor-control-samples = 样本数
editor-control-landscape = 损失地形
editor-control-distributions = 分布
editor-control-sweep = 批量对比
editor-control-dataset = 数据集
editor-control-noise = 噪声
editor-control-split = 测试集比例
editor-control-loss = 损失函数
editor-control-init = 初始化
editor-control-coefficients = 动量与 β
editor-control-target_loss = 目标损失
editor-control-more = “更多”的全部设置
editor-control-undo = 撤销
editor-control-remedies = 修正建议
editor-control-space = 隐含空间
editor-control-paint = 显示 a、δ 或梯度
editor-control-curve = 其他曲线
editor-control-notation = W 或 Θ 记法
editor-control-diagnosis = 诊断
editor-control-formula = 公式
editor-control-terms = 项数
editor-control-tabs = 其他方法

## The preview

editor-preview = 预览
editor-preview-start = 开始时
editor-preview-done = 完成后
editor-preview-stale = 课程通过检查之前，预览不会更新。
editor-try = 试一试
editor-try-hint = 请先保存课程

## Saving a screen

editor-replace-screen = 替换“{ $title }”的画面
editor-keep-weights = 从当前权重开始
editor-save-step = 保存这一步
editor-step-saved = 已保存为第 { $number } 步。
editor-step-drafted = 第 { $number } 步已加入这门课程未保存的修改，请在编辑器中保存。
editor-open = 在编辑器中打开
editor-lesson-invalid = 这门课程的 YAML 有错误，请先在编辑器中改正。
