/** The boundary between the page and the host that runs the application. */

export interface SocketHandlers {
  /** Called again after each reconnection. */
  onOpen(): void;
  onMessage(data: ArrayBuffer): void;
  onClose(reason: string): void;
}

export interface Socket {
  /** Discards `text` while the socket is not open. */
  send(text: string): void;
}

export interface Upload {
  url: string;
  headers: Headers;
  body: FormData;
  /** Receives the fraction of `body` that has been sent, from 0 to 1. */
  onProgress(fraction: number): void;
}

/** Promises resolve for every HTTP status, and reject only if the host is unreachable. */
export interface Transport {
  sendRequest(request: Request): Promise<Response>;
  sendUpload(upload: Upload): Promise<Response>;
  /** `url` has an http or https scheme. The socket reconnects automatically. */
  openSocket(url: string, handlers: SocketHandlers): Socket;
}
