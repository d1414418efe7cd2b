/**
 * The fragment of a link that carries a network: `#network=1.` and the base64url of the gzip of a
 * JSON export, optionally followed by `.` and the compared network in the same encoding.
 * Saved links depend on it, so a different encoding needs a new version.
 */

export const MAX_LINK_LENGTH = 60_000;
/** Bounds decompression, since gzip can expand a fragment a thousandfold. */
const MAX_DOCUMENT_BYTES = 8 * 2 ** 20;
const PREFIX = "#network=";
const VERSION = "1";

export class LinkError extends Error {
  constructor(readonly reason: "damaged" | "too-long" | "version") {
    super(`Invalid link fragment: ${reason}`);
  }
}

/** Null if the link would exceed MAX_LINK_LENGTH. */
export function encodeLink(pageUrl: string, document: Blob): Promise<string | null> {
  return appendDocument(`${pageUrl}${PREFIX}${VERSION}`, document);
}

/** Null if the result would exceed MAX_LINK_LENGTH. */
export async function appendDocument(start: string, document: Blob): Promise<string | null> {
  if (document.size > MAX_DOCUMENT_BYTES) return null;
  const stream = document.stream().pipeThrough(new CompressionStream("gzip"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  if (bytes.length > MAX_LINK_LENGTH) return null;
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  const payload = base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  const link = `${start}.${payload}`;
  return link.length > MAX_LINK_LENGTH ? null : link;
}

/**
 * Returns the export at `index` as text, because parsing and serialising it would turn -0 into 0.
 * Index 1 is the compared network.
 */
export async function decodeFragment(fragment: string, index = 0): Promise<string> {
  if (fragment.length > MAX_LINK_LENGTH) throw new LinkError("too-long");
  const [, version, payloads] = /^(\d+)\.(.*)$/.exec(fragment.slice(PREFIX.length)) ?? [];
  if (version && version !== VERSION) throw new LinkError("version");
  try {
    const payload = payloads.split(".")[index];
    const binary = atob(decodeURIComponent(payload).replaceAll("-", "+").replaceAll("_", "/"));
    const stream = new Blob([Uint8Array.from(binary, (character) => character.charCodeAt(0))])
      .stream()
      .pipeThrough(new DecompressionStream("gzip"));
    const text = await readBoundedText(stream);
    if (!JSON.parse(text).format) throw new LinkError("damaged");
    return text;
  } catch (error) {
    throw error instanceof LinkError ? error : new LinkError("damaged");
  }
}

export const hasComparedNetwork = (fragment: string) => Boolean(fragment.split(".")[2]);

async function readBoundedText(stream: ReadableStream<Uint8Array>): Promise<string> {
  const [reader, decoder] = [stream.getReader(), new TextDecoder()];
  let [text, byteCount] = ["", 0];
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    byteCount += chunk.value.length;
    if (byteCount > MAX_DOCUMENT_BYTES) throw new LinkError("too-long");
    text += decoder.decode(chunk.value, { stream: true });
  }
  return text;
}
