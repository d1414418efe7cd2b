import type { Schemas } from "../../api/client";
import { formatNumber, formatPercent } from "../../lib/format";
import { t } from "../../lib/i18n";

const MAX_LISTED_COLUMNS = 12;

export function Leaderboard({
  challenge,
  currentUserName,
}: {
  challenge: Schemas["Challenge"];
  currentUserName?: string | null;
}) {
  const {
    leaderboard,
    classifies: isClassification,
    max_parameters,
    steps,
    max_entries,
    hidden_samples,
  } = challenge;
  return (
    <>
      <p>{t("rules", { max_parameters, steps, max_entries, hidden_samples })}</p>
      {challenge.target !== null && (
        <p>
          {t("challenge-columns", {
            target: challenge.target,
            columns: challenge.columns.slice(0, MAX_LISTED_COLUMNS).join(", "),
            more: Math.max(0, challenge.columns.length - MAX_LISTED_COLUMNS),
          })}
        </p>
      )}
      {leaderboard.length === 0 ? (
        <p class="secondary-text">{t("no-entries")}</p>
      ) : (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a scrollable region needs keyboard focus
        <div class="leaderboard" tabIndex={0}>
          <table>
            <thead>
              <tr>
                <th>#</th>
                <th>{t("nickname")}</th>
                {isClassification && <th>{t("measure-accuracy")}</th>}
                <th>{t("squared-error")}</th>
                <th>{t("network")}</th>
                <th>{t("entries")}</th>
              </tr>
            </thead>
            <tbody>
              {leaderboard.map(({ name, accuracy, error, widths, entries }, rank) => (
                <tr key={rank} aria-current={name === currentUserName}>
                  <td>{rank + 1}</td>
                  <th scope="row">{name}</th>
                  {isClassification && <td>{formatPercent(accuracy)}</td>}
                  <td>{error === null ? t("diverged") : formatNumber(error, 3)}</td>
                  <td>{widths.join("-")}</td>
                  <td>{entries}</td>
                </tr>
              ))}
            </tbody>
          </table>
        </div>
      )}
    </>
  );
}
