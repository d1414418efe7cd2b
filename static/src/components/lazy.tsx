import { signal } from "@preact/signals";
import type { FunctionComponent } from "preact";
import { t } from "../lib/i18n";

/** A component whose code is fetched when it is first shown. */
export function lazy<P extends object>(load: () => Promise<FunctionComponent<P>>) {
  const loadedComponent = signal<FunctionComponent<P> | null>(null);
  return (props: P) => {
    const Component = loadedComponent.value;
    if (Component) return <Component {...props} />;
    load()
      .catch(() => ChunkLoadError)
      .then((component) => {
        loadedComponent.value = component;
      });
    return null;
  };
}

/** Browsers cache a failed module import, so only a reload can retry it. */
function ChunkLoadError() {
  return (
    <div class="notices top" role="alert">
      <p class="notice warning">
        <span>{t("chunk-load-failed")}</span>
        <button type="button" onClick={() => location.reload()}>
          {t("reload")}
        </button>
      </p>
    </div>
  );
}
