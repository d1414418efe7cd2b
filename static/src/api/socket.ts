/** The tab's socket. It requests at most one frame per animation frame. */
import { signal } from "@preact/signals";
import { transport } from "#transport";
import { scheduleUpdate } from "../lib/displayFrame";
import { redirectToJoin, serverUrl, token } from "./client";
import { isGuest } from "./currentUser";
import { type ClientMessage, decodeMessage, type SocketMessage, type Subscription } from "./frames";

export const isConnected = signal(true);
export const isConnectionLimitReached = signal(false);

export function openSocket(receive: (message: SocketMessage) => void) {
  const send = (message: ClientMessage) => socket.send(JSON.stringify(message));
  let watchMessage: ClientMessage | undefined;

  const socket = transport.openSocket(`${serverUrl}api/v1/live`, {
    onOpen() {
      send({ type: "hello", token: token.value || null, guest: isGuest.value });
      if (watchMessage) send(watchMessage);
    },
    onClose(reason) {
      if (reason === "token" || reason === "class-closed") redirectToJoin();
      isConnectionLimitReached.value = reason === "too-many-pages";
      isConnected.value = false;
    },
    onMessage(data) {
      isConnected.value = true;
      // Send "ready" before rendering, so that the server computes the next frame concurrently.
      scheduleUpdate(() => {
        const message = decodeMessage(data);
        if (message.type === "frame") send({ type: "ready" });
        receive(message);
      });
    },
  });

  return function watch(watchRequest: {
    network: string;
    compare: string | null;
    view: Subscription;
  }) {
    watchMessage = { type: "watch", ...watchRequest };
    send(watchMessage);
  };
}
