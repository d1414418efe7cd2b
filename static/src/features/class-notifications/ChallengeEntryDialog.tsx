/** The dialog in which a student submits challenge entries. */
import { useCallback } from "preact/hooks";
import { Leaderboard } from "../classroom/Leaderboard";
import "../classroom/messages";
import { api, buildIdParams, readBody } from "../../api/client";
import { currentUser } from "../../api/currentUser";
import { usePolling } from "../../api/usePolling";
import { Select } from "../../components/controls";
import { Dialog } from "../../components/Dialog";
import { AssignmentBanners } from "../../components/inbox/AssignmentStatus";
import { inbox, refreshInbox } from "../../components/inbox/inboxState";
import { ErrorAlert, useAction } from "../../components/useAction";
import { ignoreSecondClick } from "../../lib/events";
import { formatNumber, formatPercent } from "../../lib/format";
import { t } from "../../lib/i18n";
import { getLayerWidths, settings } from "../network/serverState";
import { openNetwork } from "../network/session";

interface Props {
  selectedId: string | null;
  onSelect: (id: string) => void;
  onClose: () => void;
}

export function ChallengeEntryDialog({ selectedId, onSelect, onClose }: Props) {
  const items = inbox.value.value?.filter(({ content }) => content === "challenge") ?? [];
  const isSelectionOpen = !inbox.value.value || items.some(({ target }) => target === selectedId);
  const id = (isSelectionOpen && selectedId) || (currentUser.value?.challenge ?? "");
  const fetchChallenge = useCallback(
    () => readBody(api.GET("/api/v1/challenges/{id}", buildIdParams(id))),
    [id],
  );
  const { value: challenge, errorMessage: pollingError, refresh } = usePolling(fetchChallenge, 3);
  const { runAction, isPending, errorAlert } = useAction();
  const { layers, loss, training, init, init_scale, seed, dtype, parameters, data } =
    settings.value;
  const { inputs, features } = data;
  const describeInputs = (spec: Pick<typeof data, "inputs" | "outputs" | "features">) =>
    [spec.inputs, spec.outputs, spec.features].join();
  const isCompatible = challenge && describeInputs(challenge) === describeInputs(data);

  async function startPractice() {
    openNetwork(
      (await readBody(api.POST("/api/v1/challenges/{id}/network", buildIdParams(id)))).id,
    );
    onClose();
  }
  const body = { layers, loss, training, init, init_scale, seed, dtype, inputs, features };
  const submitEntry = () =>
    api
      .POST("/api/v1/challenges/{id}/entries", { ...buildIdParams(id), body })
      .then(() => Promise.all([refresh(), refreshInbox()]));
  const scores = challenge?.own.map(({ accuracy, error }) =>
    error === null
      ? t("diverged")
      : accuracy === null
        ? formatNumber(error, 3)
        : formatPercent(accuracy),
  );
  return (
    <Dialog title={challenge?.title ?? t("challenge")} onClose={onClose}>
      {items.length > 1 && (
        <Select
          label={t("choose-challenge")}
          value={id}
          options={items.map(({ target }) => target)}
          formatOption={(option) => items.find(({ target }) => target === option)?.title}
          onChange={onSelect}
        />
      )}
      <AssignmentBanners content="challenge" target={id} />
      <ErrorAlert text={pollingError} />
      {challenge && (
        <>
          <Leaderboard challenge={challenge} currentUserName={currentUser.value?.name} />
          <p>
            {!isCompatible
              ? t("entry-mismatch", { inputs: challenge.inputs, outputs: challenge.outputs })
              : t("your-entry", {
                  shape: getLayerWidths(settings.value).join("-"),
                  parameters,
                  seed: String(seed),
                })}{" "}
            {!!scores?.length && t("your-scores", { scores: scores.join(", ") })}
          </p>
          {errorAlert}
          <div class="row toolbar">
            <button
              type="button"
              disabled={isPending}
              onClick={ignoreSecondClick(() => runAction(startPractice))}
            >
              {t("practise")}
            </button>
            <button
              type="button"
              class="primary align-end"
              disabled={isPending || !isCompatible || challenge.own.length >= challenge.max_entries}
              onClick={ignoreSecondClick(() => runAction(submitEntry))}
            >
              {t("enter", { left: Math.max(0, challenge.max_entries - challenge.own.length) })}
            </button>
          </div>
        </>
      )}
    </Dialog>
  );
}
