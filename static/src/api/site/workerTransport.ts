/** The static site's transport: the same requests and socket, as messages to a worker. */
import type { Transport } from "../transport";
import { postToWorker, rootUrl, siteConfig } from "./connection";
import type { SocketInput, SocketOutput, WorkerResponse } from "./protocol";

const RECONNECTION_MILLISECONDS = 1000;

const toTarget = (url: string) => url.slice(rootUrl.length - 1);

async function sendRequest(request: Request): Promise<Response> {
  const target = toTarget(request.url);
  // The catalogue is a constant of the build, and computing it would load every data set.
  if (target === "/api/v1/catalogue") return fetch(siteConfig.catalogue);
  if (!target.startsWith("/api/")) return fetch(request);
  const { method } = request;
  const body = await request.arrayBuffer();
  const port = postToWorker({
    type: "request",
    method,
    target,
    headers: [...request.headers],
    body,
  });
  const [status, headers, content] = await new Promise<WorkerResponse>((resolve) => {
    port.onmessage = ({ data }) => resolve(data);
  });
  port.close();
  return new Response(content.length ? content : null, { status, headers });
}

export const transport: Transport = {
  sendRequest,

  sendUpload({ url, headers, body, onProgress }) {
    onProgress(1);
    return sendRequest(new Request(url, { method: "POST", headers, body }));
  },

  openSocket(url, { onOpen, onMessage, onClose }) {
    let port: MessagePort | undefined;
    const send = (input: SocketInput) => port?.postMessage(input);
    function connect(): void {
      port = postToWorker({ type: "socket", target: toTarget(url) });
      port.onmessage = ({ data }: MessageEvent<SocketOutput>) => {
        if (typeof data !== "string") return onMessage(data);
        onClose(data);
        setTimeout(connect, RECONNECTION_MILLISECONDS);
      };
      onOpen();
    }
    queueMicrotask(connect); // `onOpen` uses the socket that this function returns.
    addEventListener("pagehide", () => send(null));
    return { send };
  },
};

/** For the browser's console: `await (await glassnet.fetch("api/v1/networks")).json()`. */
Object.assign(window, {
  glassnet: { fetch: (url: string, init?: RequestInit) => sendRequest(new Request(url, init)) },
});
