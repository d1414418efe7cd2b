## 不合要求的输入

error-content-type = 请求体必须是 JSON，并带有请求头“Content-Type: application/json”。
error-length = 应有 { $expected } 项，实际为 { $length } 项。
error-index = 没有这个位置：最后一个是 { $last }。
error-step = 无法到达这一步：这个网络的历史是第 { $first } 步到第 { $last } 步。
error-step-thinned = 由于之后的修改太多，这一步已无法重放。第 { $nearest } 步可以。
error-step-not-logged = 这一步没有记录，或已为节省空间而丢弃。最近的已记录步是第 { $nearest } 步。
error-snapshot-step = 记录的步数必须大于上一次的 { $last }。
error-needs-targets = 此调用需要每个 x 对应的 y。
error-no-test-split = 此网络的数据没有测试集。
error-no-validation-split = 此网络的数据没有验证集。
error-validation-fraction = 除测试集外共有 { $available } 个样本，验证集需要 { $amount } 个，没有样本可用于训练。
error-early-stopping-validation = 提前停止依据验证损失，但这份数据没有验证集。请把 validation_fraction 设为大于 0。
error-dropout-output = 丢弃法只能用于隐含层。
error-schedule-missing = 学习率调度“{ $kind }”需要 { $name }。
error-schedule-unused = 学习率调度“{ $kind }”没有 { $name } 这一项。
error-coefficient-unused = 优化器“{ $optimizer }”没有系数 { $name }。
error-init-scale = init_scale 仅在 init 为“normal”时适用，而当前 init 为“{ $init }”。
error-test-pair = x_test 和 y_test 必须同时提供。
error-given-samples = 样本数为 { $amount }，上限是 { $limit }。
error-image-shape = 行数 × 列数必须等于输入数 { $inputs }，且均不超过 { $limit }。
error-image-classes = 图像视图需要类别目标：取值为 0 和 1，或独热编码的行。
error-shape = 形状应为 { $expected }，实际为 { $actual }。
error-outputs = 输出层需要 { $expected } 个神经元：目标值的每一列对应一个。
error-softmax-hidden = Softmax 只能用于输出层。
error-softmax-alone = Softmax 至少需要两个神经元：只有一个时输出恒为 1。请改用 sigmoid。
error-cross-entropy-output = 交叉熵比较的是概率，输出层必须是 sigmoid 或 softmax，不能是 { $activation }。请改用平方损失。
error-target-range = 交叉熵要求目标值在 0 到 1 之间，样本 { $sample } 超出了这个范围。请改用平方损失。
error-target-sum = 使用 softmax 和交叉熵时，每个样本的目标值之和必须为 1，样本 { $sample } 不满足。
error-overflow = 这些数值使损失大到无法表示。请减小权重、输入或正则化系数，或改用 float64。
error-data-setting = 这个网络的数据没有该设置。要更换数据，请发送“dataset”“points”，或“x”和“y”。

## 上限

error-parameters = 这样会有 { $amount } 个参数，上限是 { $limit }。
error-units = 这样一层需要 { $amount } 个神经元，上限是 { $limit }。
error-data-values = 样本数 ×（输入数 + 输出数）为 { $amount }，上限是 { $limit }。
error-pass-cost = 样本数 × 参数数为 { $amount }，上限是 { $limit }。请减少样本或缩小网络。
error-pass-values = 样本数 × 神经元数为 { $amount }，上限是 { $limit }。请减少样本或缩小网络。
error-batch = 批量大小 × 神经元数为 { $amount }，上限是 { $limit }。请减小批量。
error-trace = 追踪的样本数 × 神经元数为 { $amount }，上限是 { $limit }。请分几次追踪。
error-examined = 这个网络有 { $amount } 个参数，而这个接口最多支持 { $limit } 个。请改用 /trace。
error-body-size = 请求体超过了 { $limit } MiB 的上限。
error-body-values = 请求体中的值超过了 { $limit } 个。
error-body-lists = 请求体中的列表和对象超过了 { $limit } 个。
error-body-names = 请求体中的具名字段超过了 { $limit } 个。
error-many-errors = 有 { $amount } 个字段未知或有误。请先发送一小部分，查看是哪些。

## 无法完成的请求

error-network = 没有这个网络。
error-share = 没有这个分享副本。它可能已被撤回，也可能链接不完整。
error-nothing-to-undo = 没有可以恢复的上一次训练。
error-reading-overflow = 有些数值大到无法表示。请减小输入或权重，或重置网络。
error-worker = 训练进程在这项任务上连续退出了三次，机器可能内存不足。
error-memory = 服务器目前没有足够的内存处理这个请求。
error-owner = 它所属的学生、班级或挑战已被删除。
error-stalled = 请求正文已有 { $seconds } 秒没有任何数据到达。
error-too-many-transfers = 你有太多大文件正在上传或下载。请等它们结束。
error-server-transfers = 服务器上有太多大文件正在上传或下载。请稍后再试。
error-transfer-storage = 上传的内容无法写入服务器的磁盘：{ $cause }。
error-storage = 这次修改未能保存：{ $cause }。
error-damaged = 部分已保存的数据已损坏，无法读取。服务器管理员可以从备份恢复。
error-token = 这台服务器需要令牌。请打开它启动时给出的链接，或发送“Authorization: Bearer TOKEN”。
error-proxy = 这个请求经过了代理，但服务器处于无需登录的本地模式。请用 --public-url（GLASSNET_PUBLIC_URL）启动。
error-host = 本服务器不响应这个主机名或地址。请使用 localhost，或把它写进 GLASSNET_PUBLIC_URL 或 GLASSNET_ALLOWED_HOSTS。
error-origin = 其他网站的页面不能修改这里的内容。

## 启动服务器

error-port-busy = 端口 { $port } 已被占用。请停止占用它的程序，或用 --port 另选一个。
error-cannot-listen = 无法监听 { $host } 的 { $port } 端口：{ $cause }。
error-directory = 无法使用数据文件夹 { $directory }：{ $cause }。
error-damaged-file = { $file } 已损坏，未作任何改动。请从备份恢复，或用 --data-dir 另选文件夹。
error-directory-busy = 另一个 glassnet 服务器正在使用 { $directory }。请停止它，或用 --data-dir 另选文件夹。
error-newer-database = { $file } 由更新版本的 glassnet 写入。请升级，或用 --data-dir 另选文件夹。

## 公式与实验室

error-syntax = 第 { $character } 个字符处不应出现“{ $found }”。
error-ends-early = 公式没有写完：可能有括号未闭合，或缺少内容。
error-unknown-function = 第 { $character } 个字符处的“{ $name }”不是已知的函数或数。如果它是变量或乘积，请在每个因子后面写上 *。
error-arguments = 第 { $character } 个字符处的 { $name } 需要{ $count ->
        [1] 一个参数
        [2] 两个参数
       *[other] 两个或更多参数
    }。
error-ambiguous-sigma = 第 { $character } 个字符处的 σ 既可能是 sigmoid，也可能是变量。函数请写 sigmoid(…)，乘积请写 σ*(…)。
error-ambiguous-argument = 这个括号既可能属于函数的参数，也可能是其后的因子。请给整个参数加上括号，如 sin(2π(x + 1))。
error-transpose = 这里的变量都是单个数，没有转置。请把求和展开，如 w1 x1 + w2 x2；若表示乘方，请写成 (w^T)。
error-ambiguous-bars = 第 { $character } 个字符处的竖线既可能是绝对值的开始，也可能是结束。请改写为 abs(…)。
error-similar-names = 第 { $character } 个字符处的 { $name } 和 { $other } 会成为符号相同的两个变量。请统一写法。
error-derivative-operator = 请去掉第 { $character } 个字符处的 d/dx，只输入函数本身。
error-unnamed-statement = 只有最后一部分可以不起名字。请给第 { $character } 个字符处的部分起名，如“u = …”。
error-undefined = { $what } 没有定义（第 { $character } 个字符）。
error-too-large = { $what } 大到无法表示（第 { $character } 个字符）。
error-no-derivative = { $what } 没有有限的导数（第 { $character } 个字符）。
error-derivative-overflow = 这一点的导数大到无法表示。
error-missing-variable = 这些变量没有取值：{ $names }。
error-formula-depth = 公式嵌套了 { $amount } 层，上限是 { $limit }。
error-variables = 公式有 { $amount } 个变量，上限是 { $limit }。
error-only-x = f 只能依赖 x，不能依赖：{ $names }。
error-plotted-nodes = 公式有 { $amount } 个运算，这里的上限是 { $limit }。
error-plotted-size = 在 x = { $x } 处，函数的绝对值超过了 10¹²。
error-not-a-sum = 这个网络不是这种形式的和。它需要一个输入、一个至多 100 个 sigmoid、tanh 或 ReLU 神经元的隐含层，以及一个线性输出。
error-check-cost = 单次请求的计算量过大：{ $amount }，上限是 { $limit }。请减少样本或缩小网络。
error-nothing-to-check = 没有可检查的数值。
check-wrong-value = 第 { $layer } 层的 { $quantity }{ $index } 为 { $actual }，应为 { $expected }。
check-missing = 第 { $layer } 层的 { $quantity } 是必需的，但缺失或不完整。
check-convention = 这些数值在另一种约定下是正确的：{ $changes }。


## Tables

error-table = 没有这个表格。
error-file-size = 文件超过了 { $limit } MiB 的上限。
error-unpacked-size = 这个工作簿解压后超过了 { $limit } MiB 的上限。请把需要的工作表另存为 CSV。
error-table-rows = 表格至少有 { $amount } 行，上限是 { $limit } 行。
error-table-columns = 表格至少有 { $amount } 列，上限是 { $limit } 列。
error-table-cells = 行数 × 列数至少为 { $amount }，上限是 { $limit }。工作簿中远离表格的零散单元格也计算在内。
error-not-a-table = 这不是表格：其中含有二进制数据、控制字符、JSON 或标记语言。请使用 CSV、TSV、空格分隔的文本或 XLSX。
error-other-format = 这是 { $name } 格式的文件，暂不支持。请另存为只有一行列名的 CSV。
error-encoding = 这个文件不是该编码的有效文本。
error-not-a-workbook = 这不是 XLSX 工作簿，或者文件已损坏、设有密码。请重新另存为 XLSX 或 CSV。
error-too-few-cells = 没有找到表格：至少需要两列两行。
error-ragged = 数值和列表混在了一起。请发送向量或矩阵。
error-npz = 请求体不是有效的 npz 文件：{ $cause }
error-npz-members = 文件中有 { $amount } 个数组，上限是 { $limit }。
error-npz-size = 文件解压后为 { $amount } 字节，上限是 { $limit }。
error-npz-values = 文件中有 { $amount } 个数值，上限是 { $limit }。
error-not-onnx = 这不是 ONNX 模型。请用 torch.onnx.export 或 skl2onnx 保存；.pt 等 pickle 文件一律不读取。
error-onnx-external = 权重保存在另一个文件中，不会被读取。请导出为单个文件，例如 torch.onnx.export(…, external_data=False)。
error-onnx-operator = 不支持算子 { $name }。网络只能包含全连接层及其激活函数。
error-onnx-activation = 第 { $layer } 层之后是 { $operators }，它不属于 glassnet 的激活函数。
error-onnx-no-layer = 模型中没有全连接层（Gemm 或 MatMul）。
error-onnx-not-a-stack = 各层没有构成从单个输入出发的一条链。跳跃连接或分支无法导入。
error-onnx-malformed = 无法计算模型的计算图：{ $cause }
error-onnx-nodes = 模型有 { $amount } 个节点，上限是 { $limit }。
error-onnx-layers = 模型有 { $amount } 层，上限是 { $limit }。
error-onnx-values = 计算该模型需要 { $amount } 个数值，上限是 { $limit }。
error-onnx-columns = 该模型需要的表格应具有其训练时的输入列和类别：{ $names }。
error-onnx-inputs = 模型需要 { $expected } 个输入，而数据有 { $actual } 个。
error-onnx-outputs = 模型给出 { $expected } 个输出，而数据的目标需要 { $actual } 个。
error-onnx-mismatch = 导入后的网络与文件的输出相差 { $error }，因此已拒绝。该文件对输入或输出所做的变换，无法在此数据上用网络表示。
error-open-quote = 第 { $row } 行有一个引号没有闭合，后面的行因此无法区分。
error-no-sheet = 没有名为“{ $name }”的工作表。
error-no-column = 没有名为“{ $name }”的列。
error-categories = 这样会有 { $amount } 个类别，上限是 { $limit }。
error-classes = 目标有 { $amount } 个不同的值，分类最多支持 { $limit } 类。
error-inputs = 这样会有 { $amount } 个输入，上限是 { $limit }。请去掉类别很多的列。
error-text-column = “{ $name }”是自由文本。要使用它，请把类型改为“类别”。
error-regression-on-labels = “{ $name }”里是标签，不能作为回归的目标。
error-one-value = “{ $name }”的不同取值少于两个，没有可学的内容。
error-no-inputs = 没有可以作为输入的列。
error-target-as-input = “{ $name }”是目标，不能同时作为输入。
error-not-a-number = “{ $name }”需要数值或缺失值，而不是“{ $text }”。
error-ambiguous-number = “{ $name }”中的“{ $text }”有两种读法。请使用该列自己的小数点，并且不要写千位分隔符。
error-inconsistent = 导出文件的这一部分与其余部分对不上，可能被改动过。

note-title = 位于表格上方，已略去：第 { $rows } 行。
note-not-data = 属于单位、备注、合计或重复的表头，已略去：第 { $rows } 行。
note-long-rows = 单元格比列数多，已略去：第 { $rows } 行。
note-short-rows = 行末缺少单元格，按缺失值处理：第 { $rows } 行。
note-index = 第一列没有列名，只是行的编号，已略去。
note-renamed = 有一列重名，已改名为“{ $column }”。
note-bad-cells = “{ $column }”中有 { $count } 个单元格不是数，按缺失值处理：第 { $rows } 行。
note-respelled = “{ $column }”中仅大小写、全半角或句点不同的标签算作同一个：第 { $rows } 行。
note-percent = “{ $column }”中的 5% 读作 0.05。
note-thousands = “{ $column }”有两种读法。第 { $rows } 行中的符号按千位分隔符处理；如果不对，请指定小数点。
note-decimals = “{ $column }”有两种读法。第 { $rows } 行中的符号按小数点处理；如果不对，请指定小数点。
note-header-guessed = 第 { $rows } 行既像列名又像数据，已按列名处理。
note-no-header-guessed = 第 { $rows } 行既像列名又像数据，已按数据处理。
note-encoding-guessed = 文件没有注明字符编码，因此编码是猜测的。如果有乱码，请另选一种编码。
note-short-header = 第 { $rows } 行的列名比列数少一个，已视为最后一列没有名称。
note-merged-cells = 合并单元格的值已用于它所跨的每一行：第 { $rows } 行。
note-uncomputed-formulas = 有些公式保存时没有计算结果，按缺失值处理：第 { $rows } 行。请用电子表格软件打开后重新保存。
note-unit = “{ $column }”按数值读取，单位是“{ $value }”。
note-mixed-units = “{ $column }”中有些数字的货币符号与其余不同，或缺少 % 号。它们按原样读取，未作换算：第 { $rows } 行。
note-equal-numbers = “{ $column }”中相等的数字有不同写法，按同一个值处理：第 { $rows } 行。
note-parentheses = “{ $column }”中带括号的数按负数读取：第 { $rows } 行。
note-long-integers = “{ $column }”中有些整数太长，无法精确保存，因此按标签读取：第 { $rows } 行。
note-missing-labels = “{ $column }”中的这些内容按缺失值处理，不算标签：第 { $rows } 行。
note-sentinel = “{ $column }”中的 { $value } 远离其他数值。目前按数值保留，但它可能是缺失值的代码：第 { $rows } 行。
note-dates = “{ $column }”是日期，因此按文本处理，不作为输入。
note-task-guessed = “{ $column }”只有少数几个整数，既可能是类别，也可能是数量。请检查任务类型。

## Classes

error-class = 没有这个代码对应的班级。
error-student = 这个班级里没有该学生。
error-challenge = 没有这个挑战。
error-class-locked = 这个班级已锁定。请让老师开放加入。
error-class-closed = 这个班级已关闭。你的作品仍然保留，重新开放后即可使用。
error-class-full = 这个班级已满员。
error-name-taken = 班级里已有这个名字。如果就是你，请打开你的个人链接，或者向老师要一个。
error-teacher-only = 只有老师可以这样做。
error-students-only = 只有学生可以这样做。
error-students-network = 这是学生的网络，你只能查看。如需修改，请先创建分支。
error-challenge-data = 挑战需要学生无法得知的数据：生成的图形数据，或你自己的表格。
error-challenge-table-known = 本班学生已经有这张表格（或含有其数据的网络），无法再隐藏任何一行。请换一张表格。
error-handout-reveals-challenge = 其中含有挑战“{ $title }”的隐藏数据。请先删除该挑战。
error-entry-inputs = 这个网络的输入与挑战的 { $count } 个输入不一致。请在挑战的数据上练习，再提交那个网络。
error-entry-cost = 步数 × 批量大小 × 参数个数为 { $amount }，上限是 { $limit }。请减小批量。
error-entry-under-way = 你的上一次提交还在训练中。
error-entries-used = 你的 { $limit } 次提交机会已经用完。
error-withdrawn = 老师已经撤回了这一项，或者它不属于你的班级。
error-inbox-item = 这个班级没有这份资料、挑战或作业。
error-submission = 没有这次提交。
error-attempts-used = 你的 { $limit } 次提交机会已经用完。老师可以给你增加次数。
error-not-a-lesson = 只有课程这样提交。练习通过提交答案来交，挑战通过提交方案来交。
error-no-steps-done = 这门课还没有完成任何一步，没有可以提交的内容。
error-title-taken = 这个班级已有名为“{ $title }”的作业（可能已撤回）。标题是成绩册里的列名，不能重复。
error-challenge-assigned = 这个挑战属于作业“{ $title }”。它不能再次布置，撤回那份作业之前也不能删除。
error-extension-time = 延期后的时间必须晚于作业原来的截止时间。
error-extension-attempts = 延期给出的次数不能少于作业原来的次数上限。
error-roster-empty = 名单里没有学生。
error-roster-size = 班级将有 { $amount } 名学生，上限是 { $limit }。
error-roster-columns = 无法确定哪一列是学号、哪一列是姓名。第一行是：{ $cells }。请把这两列的标题写成“学号”和“姓名”。
error-roster-blocks = 有两列的标题都是“{ $column }”。请把学生排成一份名单，每人一行。
error-roster-no-ids = “{ $column }”一列是空的。如果要用别的列作学号，请删掉这一列，并把那一列的标题改成“学号”。
error-roster-shifted = 没有做任何改动。第 { $row } 行把学号“{ $id }”给了 { $name }，但这个学号下的作品属于 { $owner }，而名单给后者的学号是“{ $other }”。请检查学号和姓名是否对齐。
error-roster-rows = 没有做任何改动。{ $problems }{ $more ->
        [0] {""}
       *[other] 另有 { $more } 行有错。
    }
error-roster-id-taken = 学号 { $id } 属于 { $name }。只有还没有学号的学生才能接替名单上的条目，而且该条目不能已有作品。
roster-missing-id = 第 { $row } 行（“{ $name }”）没有学号。
roster-missing-name = 第 { $row } 行（“{ $id }”）没有姓名。
roster-duplicate-id = 第 { $row } 行与第 { $first } 行的学号相同：“{ $id }”。
roster-rounded-id = 第 { $row } 行的学号“{ $id }”被表格软件舍入了，请使用原始文件。
roster-long-cell = 第 { $row } 行的学号或姓名超过了 { $limit } 个字符。
submission-network = 在显微镜中打开
submission-answers = 批改后的答案
late-column = { $title }（迟交）
error-quota-parameters = 这样会有 { $amount } 个参数；在这台服务器上，学生的网络最多 { $limit } 个参数。
error-quota-networks = 你已有 { $limit } 个网络，达到上限。请先在“我的网络”中删除一个。
error-quota-kept = 这项修改需要把当前的训练另存为一个网络，而你已有 { $limit } 个网络，达到了上限。没有做任何改动。请先在“我的网络”中删除一个。
error-quota-shares = 你已有 { $limit } 个分享副本，达到上限。请先撤回一个。
error-quota-tables = 你已有 { $limit } 个表格，达到上限。请先删除一个。
error-quota-disk = 这会超出你的 { $limit } MB 空间。请先删除一个网络、批量对比或表格。
error-quota-total = 这台服务器的空间已满。已有内容不会丢失，请告诉老师。
error-quota-playing = 你已有 { $limit } 个网络在运行，达到上限。请先暂停一个。
error-too-many-jobs = 你等待处理的请求太多了，请减少同时发送的数量。
error-no-database = { $directory } 中没有 glassnet 的数据。
error-backup = 无法写入 { $file }：{ $cause }。
backup-done = 已把 { $source } 复制到 { $file }（{ $size } MB）。网络：{ $networks }；表格：{ $tables }；班级：{ $classes }；学生：{ $students }；课程文件：{ $lesson_files }。
token-replaced = 教师原来的链接将在一秒内失效。新链接如下（地址和端口以服务器为准）：{ $link }
token-from-variable = 教师的令牌来自 GLASSNET_TEACHER_TOKEN。请修改这个变量并重启服务器。
site-done = 已向 { $directory } 写入 { $size } MB。把其中的内容上传到任意静态托管服务即可。如需试用，请在该目录运行“python -m http.server”。
error-site-directory = { $directory } 中有并非 build-site 写入的文件，因此未作改动。请选择一个新目录或空目录。
error-site-write = 无法把网站写入 { $directory }：{ $cause }
error-site-python = build-site 需要 Python { $version }，即浏览器中运行的版本。请用该版本安装 glassnet，或使用 Docker 镜像。
error-site-download = 网站所需的某个 Python 包未能下载，因此未写入任何文件。请检查网络连接和 pip 的索引设置。pip 的报告：
    { $cause }
error-site-wheel = 下载的文件 { $file } 已损坏，现已删除。请重新运行该命令。
error-site-no-lessons = { $directory } 中没有 .yaml 课程文件。
error-site-lessons = 以下课程有错误，因此未写入任何文件：
    { $issues }
error-site-bundle = 此操作需要“{ $name }”，但未能下载。请检查网络连接后重试。

## Lessons and exercises

error-lesson = 没有这一课或这一步。
error-exercise = 没有这道练习。
error-handed-in = 这道练习已经提交，请另做一道。
error-not-handed-in = 请先提交这道练习。
error-quota-exercises = 你已做了 { $limit } 道练习，达到上限。

## Sweeps and clusters

error-sweep = 没有这个批量对比。
error-sweep-under-way = 你的上一个批量对比还在进行，请先停止它。
error-sweep-runs = 这样会有 { $amount } 个网络，上限是 { $limit }。
error-sweep-parameters = 这些网络合计有 { $amount } 个参数，上限是 { $limit }。
error-sweep-epoch = 这样的网络训练一轮就要一秒以上，不适合批量对比。请减少数据或增大批量。
error-cluster-extra = --scheduler 需要 Dask。请安装带“cluster”附加项的 glassnet。
error-cluster-unreachable = { $address } 上没有 Dask 调度器应答。
error-cluster-workers = 集群至少需要一个工作进程，且每个都要安装 glassnet { $version }。
error-cluster-lost = 与集群的连接已断开。你的作品仍然保留。
