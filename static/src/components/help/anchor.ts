import { signal } from "@preact/signals";

/** The element whose explanation is shown. */
export const helpAnchor = signal<HTMLElement | null>(null);
