export function saveFile(content: Blob, name: string): void {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Saves a response fetched with `parseAs: "blob"`; a plain link could not send the token. */
export async function saveResponse(request: Promise<{ data?: Blob; response: Response }>) {
  const { data, response } = await request;
  const name = response.headers.get("Content-Disposition")?.split("UTF-8''")[1] ?? "glassnet";
  if (data) saveFile(data, decodeURIComponent(name));
}
