/** The dialog in which the teacher creates and monitors challenges. */
import { Download, Plus } from "lucide-preact";
import { useCallback, useState } from "preact/hooks";
import { api, buildIdParams, readBody } from "../../api/client";
import { usePolling } from "../../api/usePolling";
import { ConfirmButton } from "../../components/ConfirmButton";
import { Select } from "../../components/controls";
import { Dialog } from "../../components/Dialog";
import { LoadingIndicator } from "../../components/LoadingIndicator";
import { ErrorAlert, useAction } from "../../components/useAction";
import { saveResponse } from "../../lib/download";
import { t } from "../../lib/i18n";
import { ChallengeForm } from "./ChallengeForm";
import { buildClassParams, type ClassDialogProps } from "./classes";
import { Leaderboard } from "./Leaderboard";

export function ChallengeDialog({ classSummary: { code }, onClose }: ClassDialogProps) {
  const fetchChallenges = useCallback(
    () => readBody(api.GET("/api/v1/classes/{code}/challenges", buildClassParams({ code }))),
    [code],
  );
  const { value: challenges, errorMessage, refresh } = usePolling(fetchChallenges, 2);
  const [selectedId, setSelectedId] = useState<string | null>("");
  const { runAction, errorAlert } = useAction();
  const challenge =
    selectedId === null
      ? undefined
      : (challenges?.find(({ id }) => id === selectedId) ?? challenges?.[0]);
  const downloadResults = (id: string) =>
    saveResponse(
      api.GET("/api/v1/challenges/{id}/results", { ...buildIdParams(id), parseAs: "blob" }),
    );
  const handleCreated = (id: string) => {
    setSelectedId(id);
    refresh();
  };
  return (
    <Dialog title={challenge?.title ?? t("challenge")} onClose={onClose}>
      <ErrorAlert text={errorMessage} />
      {!challenges && !errorMessage && <LoadingIndicator />}
      {challenges && !challenge && <ChallengeForm code={code} onCreated={handleCreated} />}
      {challenges && challenge && (
        <>
          <Leaderboard challenge={challenge} />
          {errorAlert}
          <div class="row toolbar">
            {challenges.length > 1 && (
              <Select
                label={t("challenge")}
                value={challenge.id}
                options={challenges.map(({ id }) => id)}
                formatOption={(id) => challenges.find((item) => item.id === id)?.title}
                onChange={setSelectedId}
              />
            )}
            <button type="button" onClick={() => setSelectedId(null)}>
              <Plus size={16} aria-hidden />
              {t("new-challenge")}
            </button>
            <ConfirmButton
              key={challenge.id}
              label={t("delete")}
              warning={t("delete-permanently")}
              onConfirm={() =>
                runAction(() =>
                  api.DELETE("/api/v1/challenges/{id}", buildIdParams(challenge.id)).then(refresh),
                )
              }
            />
            <button
              type="button"
              class="primary align-end"
              onClick={() => runAction(() => downloadResults(challenge.id))}
            >
              <Download size={16} aria-hidden />
              {t("results-csv")}
            </button>
          </div>
        </>
      )}
    </Dialog>
  );
}
