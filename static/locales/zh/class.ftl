## Students

join-title = 加入课堂
class-code = 班级代码
nickname = 名字
student-id = 学号
join = 加入
join-explained = 无需注册。老师可以看到你的名字和作品。老师请打开服务器启动时显示的链接。
greeting = 你好，{ $name }
class-membership = 你已加入“{ $name }”。你的作品会随时保存在服务器上。
continue-network = 继续我的作品
to-playground = 进入实验场
for-notebooks = 在 Notebook 中使用 API
token-explained = 其中含有你的个人令牌。拿到它的人可以修改你的作品。
sign-out = 在本设备上退出
sign-out-warning = 确定吗？只有老师能让你重新进入
identity-teacher = 老师
identity-student = { $name }（{ $class }）
identity-closed = 一个已关闭班级的学生
closed-title = 这个班级已关闭
closed-explained = 你的作品仍然保留。老师重新开放班级后，本页面会自动继续。
join-another = 加入其他班级
sign-in-ended = 这个登录已经失效。请向老师要一个新链接，以便回到你的作品。
student-no-networks = 还没有网络。
signed-in-teacher = 此浏览器当前以{ $holder }身份登录。替换后，需要用老师的链接才能回来。使用无痕窗口可以同时保留两个身份。
signed-in-student = 此浏览器当前以{ $holder }的身份登录。替换后，只有老师提供的链接才能找回你的作品。使用无痕窗口可以同时保留两个身份。
switch-title = 要以{ $holder }的身份登录吗？
switch-invalid = 此登录链接已失效
switch-stay = 保留当前登录
switch-replace = 替换当前登录
sign-out-everywhere = 退出所有设备
sign-out-everywhere-warning = 确定吗？该学生将需要新链接
signed-out-everywhere = { $name } 已在所有设备上退出，之前的链接均已失效。作品仍然保留。

## The teacher

start-a-class = 新建班级
start-explained = 学生扫描二维码或输入短代码即可加入，无需注册。
local-mode = 目前只有本机能访问这台服务器。要让学生加入，请用“--host 0.0.0.0”启动，或使用 Docker。
class-name = 班级名称
class-size = 人数上限
create-class = 创建班级
save = 保存
cancel = 取消
class-state = 加入状态
state-open = 开放
state-locked = 锁定
state-closed = 关闭
state-open-hint = 知道代码即可加入
state-locked-hint = 不再接受新成员
state-closed-hint = 学生无法使用，作品保留
pause-all = 全部暂停
class-settings = 设置
delete-class = 删除班级
delete-class-warning = 删除班级及 { $count } 名学生的作品
scan-or-open = 扫码，或打开
joined = { $count } 名学生（上限 { $capacity }）
qr-code = 二维码
enlarge = 投影显示
server-url-prompt = 学生通过哪个地址访问这台电脑？请填写它在教室网络中的地址，可在 Wi-Fi 设置里查到。
server-url = 这台电脑的地址
invalid-server-url = 其他设备无法访问这个地址。它应该类似 192.168.1.20。
change-server-url = 修改地址

## The dashboard

dashboard = 每名学生的网络
dashboard-empty = 学生加入后会显示在这里。
online = 正在使用实验场
offline = 不在线
not-started = 尚未开始
manage = 管理 { $name }
open-student-network = 打开 { $name } 的网络
at-epoch = 第 { $epoch } 轮
diverged = 已发散
sign-in-link = 换设备的链接
sign-in-link-explained = 打开此链接的人将以 { $name } 的身份登录，请勿投影。
remove-student = 移出班级
remove-student-warning = 移出并删除其作品

## Sending

send-to-all = 发给全班
send-explained = 每名学生（包括之后加入的）都会得到自己的副本，已有的作品不受影响。
nothing-to-send = 请先在实验场建立网络或上传表格。
table-row-count = 表格，{ $rows } 行
send = 发送
sent-to = 已发给 { $count } 人

## Challenges

challenge-explained = 学生提交设置和随机种子。服务器训练每份提交，并用学生看不到的数据评分。
challenge-target = 要预测的列
challenge-task = 任务
challenge-classification = 分类
challenge-regression = 回归
budget-max_parameters = 参数个数上限
budget-steps = 训练步数
budget-max_entries = 每人提交次数
set-challenge = 发布挑战
new-challenge = 新挑战
results-csv = 下载成绩（CSV）
rules = 最多 { $max_parameters } 个参数，每人 { $max_entries } 次提交。每份提交从头训练 { $steps } 步，再用 { $hidden_samples } 个隐藏样本评分。
no-entries = 还没有人提交。
squared-error = 均方误差
entries = 提交次数
your-entry = 将提交你当前的设置：{ $shape }，{ $parameters } 个参数，随机种子 { $seed }。服务器会用挑战的数据从头训练；你现在的权重和数据不会提交。
entry-mismatch = 屏幕上的网络不能提交：它的输入或输出与挑战不一致（挑战有 { $inputs } 个输入、{ $outputs } 个输出）。请在挑战的数据上练习，再提交那个网络。
challenge-columns = 根据以下各列预测“{ $target }”：{ $columns }{ $more ->
        [0] 。
       *[other] ，以及另外 { $more } 列。
    }
your-scores = 你目前的成绩：{ $scores }。
practise = 用挑战的数据练习
enter = 提交（还剩 { $left } 次）

## The roster

roster = 名单
roster-explained = 添加教务系统或课程网站导出的名单，每行有学号和姓名。以后可以再次添加，不会删掉或重复任何人。
roster-paste = 把名单粘贴到这里
roster-upload = 上传 CSV 或 XLSX
roster-add = 添加粘贴的名单
roster-read = 读到 { $count } 名学生，其中 { $added } 名是新增的。
roster-id-column = 学号取自“{ $column }”一列。
roster-linked = 按姓名对应到了已用班级码加入的学生（{ $count } 名）：{ $names }
roster-absent = 不在这份名单里，但仍留在班级中（{ $count } 名）：{ $names }
roster-renamed = 改了名字（{ $count } 名）：{ $names }
merge-explained = { $name } 将成为名单上的 { $entry }，作品保持不变；该条目的个人链接将打开这些作品。
merge-students = 确认是同一个人
personal-link = 个人链接
links-explained = 个人链接在任何设备上都能登录该学生，所以只能交给本人。
links-need-url = 要得到个人链接，请先关闭这个窗口，填写这台电脑的地址。
link-cards = 打印卡片
links-csv = 导出链接（CSV）
back-to-class = 返回班级
card-explained = 扫码即可在任何设备上打开你的 glassnet 作品。请勿交给他人。

## Assignments

assignments = 作业
new-assignment = 布置作业
assign = 布置
nothing-sent = 作业、资料和挑战都会列在这里，并显示谁已打开。
sent-explained = 点击标题可以查看每名学生。撤回会保留他们的作品，也可以恢复。
assignment-task = 任务
title-field = 标题
due-field = 截止时间（{ $zone }）
attempts-field = 提交次数
no-limit = 不限
limit-of-challenge = 与挑战相同
marking-lesson = 得分是已完成步骤的比例。学完的课程会自动提交，学生也可以只提交一部分。
marking-exercise = 每次作答都换一组数字，得分是得到的分数比例。由前面的错误正确推出的答案也得分。
marking-challenge = 每个方案算一次提交。得分是它的准确率；回归任务则是它解释的方差比例。
marking-late = 截止前的最高分就是成绩。之后提交的会保留，并标为迟交。
due-column = 截止时间
opened-column = 已打开
submitted-column = 已提交
mark-column = 成绩
submissions-column = 提交记录
extension-column = 延期
withdraw-item = 撤回
restore-item = 恢复
withdrawn = 已撤回
all-items = 全部
edit-assignment = 修改标题、截止时间或提交次数
no-due-time = 没有截止时间
attempt-count = 可提交 { $count } 次
unlimited-attempts = 不限提交次数
find-student = 查找学生
has-opened = 是
has-not-opened = 否
late = 迟交
extend = 延期
extension-for = 给 { $name } 延期。
extension-explained = 留空则沿用全班的规定：{ $terms }。
opening-submission = 正在打开……
submission-no-networks = 这些步骤没有可以打开的网络。
gradebook-format = 成绩册格式
download-gradebook = 下载成绩册
gradebook-csv = 普通 CSV
gradebook-moodle = 用于 Moodle
gradebook-canvas = 用于 Canvas
gradebook-csv-hint = 成绩为百分制，迟交的分数另列一列。实验场能算出任何答案，所以这些成绩适合用于练习，不适合用于考试。
gradebook-moodle-hint = 在 Moodle 中选择“成绩 → 导入 → CSV 文件”，把“ID number”映射到“学号”。迟交的作业没有成绩。
gradebook-canvas-hint = 在 Canvas 中选择“成绩 → 导入”，学生按 SIS User ID 对应。迟交的作业没有成绩。
gradebook-omitted = 其中不含 { $count } 名没有学号的学生。
