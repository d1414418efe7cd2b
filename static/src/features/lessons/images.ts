/** Fetches a lesson's images through the API, since an <img> cannot send the user's token. */
import { api, readBody } from "../../api/client";

const urlsByName = new Map<string, Promise<string>>();

/** A `data:` URL, which unlike a `blob:` URL never has the page's origin. */
async function fetchImageUrl(name: string): Promise<string> {
  const blob = await readBody(
    api.GET("/api/v1/lesson-images/{name}", { params: { path: { name } }, parseAs: "blob" }),
  );
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = reject;
    reader.readAsDataURL(blob);
  });
}

export function loadImageUrl(name: string): Promise<string> {
  const url = urlsByName.get(name) ?? fetchImageUrl(name);
  urlsByName.set(name, url);
  url.catch(() => evictImage(name));
  return url;
}

export function evictImage(name: string): void {
  urlsByName.delete(name);
}
