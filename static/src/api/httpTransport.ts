/** The transport for a server: HTTP and a WebSocket. */

import ReconnectingSocket from "partysocket/ws";
import type { Transport } from "./transport";

export const transport: Transport = {
  sendRequest: (request) => fetch(request),

  // XMLHttpRequest, because fetch cannot report upload progress.
  sendUpload: ({ url, headers, body, onProgress }) =>
    new Promise((resolve, reject) => {
      const request = new XMLHttpRequest();
      request.open("POST", url);
      for (const [name, value] of headers) request.setRequestHeader(name, value);
      request.upload.onprogress = ({ loaded, total }) => onProgress(loaded / total);
      request.onerror = () => reject(new TypeError(`Upload to ${url} failed`));
      request.onload = () =>
        resolve(new Response(request.responseText || null, { status: request.status }));
      request.send(body);
    }),

  openSocket(url, { onOpen, onMessage, onClose }) {
    const socket = new ReconnectingSocket(url.replace(/^http/, "ws"), [], {
      minReconnectionDelay: 300,
      maxReconnectionDelay: 3000,
      maxEnqueuedMessages: 0,
    });
    socket.binaryType = "arraybuffer";
    socket.onopen = onOpen;
    socket.onmessage = ({ data }) => onMessage(data);
    socket.onclose = ({ reason }) => onClose(reason);
    return socket;
  },
};
