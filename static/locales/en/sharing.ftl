## The Share dialog

share-link = Link
share-pending = Making the link…
share-retry = Try again
share-explained = This link opens an exact copy of the weights, the data and this view at step { $step }. The copy never changes. Whoever opens it must be able to reach this server.
share-self-contained = Put the network in the link itself
my-shares = All my links
delete-share = Withdraw
link-explained = This link carries the exact weights, the data and this view at step { $step }, so it cannot be withdrawn. It has { $length } characters; the limit is { $limit }.
link-too-large = This network and its data do not fit in a link of { $limit } characters. Send the file instead: it can be imported under My networks.
comparison-included = It includes the compared network.
comparison-too-large = The compared curve is left out, because both networks do not fit in one link.
comparison-rejected = The compared curve is left out, because that network could not be shared.
link-save-file = Download the file
embed-title = Embed in a page
embed-code = Embed code
embed-copy = Copy embed code
embed-panels = Panels

## Opening a link

link-damaged = It is damaged or was cut short. Ask for the whole link again, or for the exported file.
link-too-long = It holds more than a link may: the limit is { $limit } characters. Ask for the exported file.
link-version = It was made by a newer version of glassnet.

## Embeds and guests

embed-open = Open in the full page
embed-unknown-panels = Unknown name in “panels”: { $names }. Choose from { $valid }.
embed-unknown-controls = Unknown name in “controls”: { $names }. Choose from { $valid }.
guest-read-only = Read-only.
guest-weights = Weights and biases. Click one to see it
guest-join = Join a class to edit a copy

## A refused frame

frame-refused = This site may not show glassnet in a frame
frame-add-origin = To allow it, add this site to the setting below, and restart the glassnet server.
frame-unknown-origin = To allow it, add this site's origin to the setting, as in the example below, and restart the glassnet server.
frame-open-tab = Open in a new tab
