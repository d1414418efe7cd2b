## The static site

site-downloading = Downloading Python
site-starting = Starting Python
site-deferred = What you press will be applied when it is ready.
site-new-build = A new version is ready. Your work is kept.
site-storage-refused = This browser does not allow saving here, so your work ends with this tab. Export what you want to keep.
site-storage-full = This browser's storage is full, so new work is not saved. Export it, or delete networks or tables that you no longer need.
site-storage-unreadable = The work saved in this browser is damaged or from a newer version. It is left unchanged, and new work is not saved. Export what you want to keep.
site-nothing-to-export = There is nothing to export yet.
site-stopped-download-title = The download failed
site-stopped-download = A part of glassnet could not be downloaded. Check your connection, and reload. Your saved work is unchanged.
site-stopped-crash-title = Python has stopped
site-stopped-crash = Reload to continue from your saved work. A very large network or table can need more memory than the browser allows.
site-stopped-superseded-title = glassnet is open in another tab
site-stopped-superseded = Your work is saved, and continues there. Reload to use this tab.

## These replace messages that speak of a server.

server-failed = That could not be done.
unreachable = A file could not be downloaded. Check your connection.
disconnected = Reconnecting…
no-socket = Reconnecting…
network-not-found = That network is not saved in this browser, so here is a new one. To send a network to someone, use Share.
no-networks = Nothing yet. A network is saved in this browser as soon as you train or change it.
paused-error = Paused, because training could not continue.
sweep-paused = Paused, because the page was closed.
sweep-failed = The sweep could not continue.
