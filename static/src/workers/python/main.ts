/** The static site's worker, shared or dedicated. It passes the pages' messages to Python. */
import type { PyBuffer } from "pyodide/ffi";
import type { PageMessage, SocketInput, WorkerResponse } from "../../api/site/protocol";
import { type Application, startApplication } from "./application";
import { DownloadError } from "./bundles";
import { addPage, stopWorker, updateStatus } from "./status";

const startup = startApplication();
startup.then(() => updateStatus({ phase: { name: "ready" } }), reportFailure);

function reportFailure(error: unknown): void {
  console.error(error);
  const cause = (error as Error).message.trim().split("\n").at(-1) ?? "";
  stopWorker({
    name: "failed",
    reason: error instanceof DownloadError ? "download" : "crash",
    cause,
  });
}

function connectPage(page: MessagePort | DedicatedWorkerGlobalScope): void {
  addPage(page);
  page.onmessage = ({ data, ports: [port] }: MessageEvent<PageMessage>) =>
    startup
      .then((application) =>
        data.type === "request"
          ? serveRequest(application, data, port)
          : serveSocket(application, data.target, port),
      )
      .catch(reportFailure);
}

async function serveRequest(
  { pyodide, host, mirror }: Application,
  { method, target, headers, body }: Extract<PageMessage, { type: "request" }>,
  port: MessagePort,
): Promise<void> {
  const values = [headers, new Uint8Array(body)].map((value) => pyodide.toPy(value));
  const result = await host.send_request(method, target, ...values);
  const response: WorkerResponse = result.toJs();
  for (const proxy of [...values, result]) proxy.destroy();
  await mirror?.waitForSave(); // As on a server, a change is stored before it is confirmed.
  port.postMessage(response, [response[2].buffer]);
}

function serveSocket({ host }: Application, target: string, port: MessagePort): void {
  function sendFrame(frame: PyBuffer): void {
    const { buffer } = frame.toJs();
    port.postMessage(buffer, [buffer]);
  }
  const socket = host.open_socket(target, sendFrame, (reason: string) => port.postMessage(reason));
  port.onmessage = ({ data }: MessageEvent<SocketInput>) =>
    data === null ? socket.close() : socket.send(data);
}

// Pyodide cannot continue after a fatal error, such as running out of memory in C code.
addEventListener("error", ({ error }) => error?.pyodide_fatal_error && reportFailure(error));

if ("onconnect" in self)
  (self as unknown as SharedWorkerGlobalScope).onconnect = ({ ports }) => connectPage(ports[0]);
else connectPage(self as unknown as DedicatedWorkerGlobalScope);
