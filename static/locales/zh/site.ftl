## The static site

site-downloading = 正在下载 Python
site-starting = 正在启动 Python
site-deferred = 你的操作会在就绪后生效。
site-new-build = 新版本已就绪，你的内容会保留。
site-storage-refused = 此浏览器不允许在这里保存，关闭标签页后内容将丢失。请导出需要保留的内容。
site-storage-full = 此浏览器的存储空间已满，新的内容无法保存。请导出，或删除不再需要的网络和表格。
site-storage-unreadable = 此浏览器中保存的内容已损坏，或来自更新的版本。它保持原样，新的内容不会保存。请导出需要保留的内容。
site-nothing-to-export = 还没有可导出的内容。
site-stopped-download-title = 下载失败
site-stopped-download = glassnet 的一部分未能下载。请检查网络连接后重新加载。已保存的内容不受影响。
site-stopped-crash-title = Python 已停止
site-stopped-crash = 重新加载即可从已保存的内容继续。很大的网络或表格所需的内存可能超出浏览器的限制。
site-stopped-superseded-title = glassnet 已在另一个标签页中打开
site-stopped-superseded = 你的内容已保存，可在那里继续。如需使用此标签页，请重新加载。

## These replace messages that speak of a server.

server-failed = 未能完成这项操作。
unreachable = 有文件未能下载，请检查网络连接。
disconnected = 正在重连……
no-socket = 正在重连……
network-not-found = 此浏览器中没有保存该网络，因此新建了一个。如需把网络发给别人，请使用“分享”。
no-networks = 还没有网络。一旦训练或修改，网络就会自动保存在此浏览器中。
paused-error = 训练无法继续，已暂停。
sweep-paused = 页面曾关闭，因此已暂停。
sweep-failed = 批量对比无法继续。
