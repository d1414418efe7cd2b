## The Share dialog

share-link = 链接
share-pending = 正在生成链接…
share-retry = 重试
share-explained = 这个链接会打开第 { $step } 步的权重、数据和当前视图的精确副本，副本永远不变。打开它的人需要能访问这台服务器。
share-self-contained = 把网络直接放进链接
my-shares = 我的全部链接
delete-share = 撤回
link-explained = 这个链接本身带有第 { $step } 步的精确权重、数据和当前视图，因此无法撤回。它有 { $length } 个字符，上限是 { $limit } 个。
link-too-large = 这个网络及其数据放不进 { $limit } 个字符的链接。请改为发送文件，对方可以在“我的网络”中导入。
comparison-included = 链接中包含用于对比的网络。
comparison-too-large = 一个链接放不下两个网络，因此不含对比曲线。
comparison-rejected = 用于对比的网络无法分享，因此链接不含对比曲线。
link-save-file = 下载文件
embed-title = 嵌入网页
embed-code = 嵌入代码
embed-copy = 复制嵌入代码
embed-panels = 面板

## Opening a link

link-damaged = 链接已损坏或被截断。请重新索取完整的链接，或索取导出的文件。
link-too-long = 链接的内容过多，上限是 { $limit } 个字符。请索取导出的文件。
link-version = 它是由更新版本的 glassnet 生成的。

## Embeds and guests

embed-open = 在完整页面中打开
embed-unknown-panels = “panels”中有未知的名称：{ $names }。可选的有 { $valid }。
embed-unknown-controls = “controls”中有未知的名称：{ $names }。可选的有 { $valid }。
guest-read-only = 只读。
guest-weights = 权重和偏置，点击即可查看
guest-join = 加入班级后可编辑副本

## A refused frame

frame-refused = 这个网站无权在框架中显示 glassnet
frame-add-origin = 如需允许，请把这个网站加入下面的设置，然后重启 glassnet 服务器。
frame-unknown-origin = 如需允许，请仿照下面的示例，把这个网站的源加入该设置，然后重启 glassnet 服务器。
frame-open-tab = 在新标签页中打开
