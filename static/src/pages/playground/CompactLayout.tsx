/** Fits the chosen panels into the viewport, for an embed or a guest. It is loaded lazily. */
import "../../features/sharing/messages";
import { ExternalLink } from "lucide-preact";
import { buildJoinUrl } from "../../api/client";
import { isGuest } from "../../api/currentUser";
import { isReady, network, settings } from "../../features/network/serverState";
import { buildPageUrl } from "../../features/network/session";
import { viewedStep } from "../../features/network/viewState";
import { buildNetworkLink } from "../../features/sharing/links";
import { formatCount } from "../../lib/format";
import { isEmbedded } from "../../lib/history";
import { t } from "../../lib/i18n";
import { adoptStyles } from "../../lib/styles";
import styles from "./compact-layout.css" with { type: "text" };
import { chooseCompactParts } from "./compactParts";
import type { LayoutProps } from "./layoutProps";

adoptStyles(styles);
chooseCompactParts();

export function CompactLayout(props: LayoutProps) {
  const { controls, notation, data, network, output, loss, microscope } = props;
  if (!isReady.value) return null;
  return (
    <>
      <div class="compact-bar">
        {isGuest.value ? <GuestStatus /> : controls}
        {isEmbedded && notation}
        {isEmbedded && <FullPageLink />}
      </div>
      {(data || network || output || loss) && (
        <div class="compact-panels">
          {data}
          {network}
          {(output || loss) && (
            <div class="compact-results">
              {output}
              {loss}
            </div>
          )}
        </div>
      )}
      {microscope}
    </>
  );
}

function GuestStatus() {
  return (
    <>
      {!isEmbedded && settings.value.name && <b class="truncate">{settings.value.name}</b>}
      <dl class="position">
        {(["epoch", "step"] as const).map((name) => (
          <div key={name}>
            <dt>{t(name)}</dt>
            <dd id={name}>{formatCount(network.value[name])}</dd>
          </div>
        ))}
      </dl>
      <p class="secondary-text read-only">
        {t("guest-read-only")} <a href={buildJoinUrl(buildPageUrl())}>{t("guest-join")}</a>
      </p>
    </>
  );
}

function FullPageLink() {
  const href = buildPageUrl([]);
  // A browser gives a third-party frame its own storage, so a new tab cannot find the network's id.
  async function openAsLink(event: MouseEvent) {
    if (!IS_SITE || !settings.value.stored) return;
    event.preventDefault();
    const [tab, url] = [window.open(), new URL(href, location.href)];
    const fallbackUrl = url.href;
    for (const name of ["network", "compare"]) url.searchParams.delete(name);
    const networkAtStep = { id: settings.value.id, step: viewedStep.value };
    const link = await buildNetworkLink(url.href, networkAtStep).catch(() => null);
    tab?.location.replace(link ?? fallbackUrl);
  }
  const label = t("embed-open");
  return (
    <a
      class="button icon full-page"
      href={href}
      target="_blank"
      rel="noopener"
      title={label}
      aria-label={label}
      onClick={openAsLink}
    >
      <ExternalLink size={16} aria-hidden />
    </a>
  );
}
