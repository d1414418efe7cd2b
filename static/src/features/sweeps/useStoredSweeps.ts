/** The user's stored sweeps, and the selected one. */
import { useCallback, useRef } from "preact/hooks";
import { api, buildIdParams, readBody, type Schemas } from "../../api/client";
import { usePolling } from "../../api/usePolling";
import { canPreselect, populateForm } from "./formState";

export type SweepListItem = Schemas["SweepListItem"];

interface LoadedSweeps {
  listItems: SweepListItem[];
  report?: Schemas["SweepReport"];
  /** The selection for which `report` was loaded. */
  requestedId?: string | null;
}

/** For each network that was opened from a sweep, that sweep's id. */
export const sourceSweepIds = new Map<string, string>();

const getPollSeconds = (loadedSweeps?: LoadedSweeps) =>
  loadedSweeps?.report?.status === "running" ? 0.25 : 2;

/** Initially selects the sweep of `networkId`. A running sweep takes precedence. */
export function useStoredSweeps(networkId: string) {
  const selectedId = useRef<string | null | undefined>(sourceSweepIds.get(networkId));
  const lastReport = useRef<LoadedSweeps["report"]>(undefined);
  const loadSweeps = useCallback(async (): Promise<LoadedSweeps> => {
    const params = { query: { network: networkId } };
    const listItems = await readBody(api.GET("/api/v1/sweeps", { params }));
    const selectedSweep =
      listItems.find(({ status }) => status === "running") ??
      listItems.find(({ id, is_current, request }) =>
        selectedId.current === undefined
          ? is_current && canPreselect(request)
          : id === selectedId.current,
      );
    let report = selectedSweep && lastReport.current;
    if (selectedSweep) selectedId.current = selectedSweep.id;
    const requestedId = selectedId.current;
    if (selectedSweep && selectedSweep.id !== report?.id) populateForm(selectedSweep);
    if (
      selectedSweep &&
      (selectedSweep.id !== report?.id ||
        selectedSweep.status !== report.status ||
        selectedSweep.status === "running")
    )
      report = await readBody(api.GET("/api/v1/sweeps/{id}", buildIdParams(selectedSweep.id)));
    lastReport.current = report;
    return { listItems, report, requestedId };
  }, [networkId]);
  const { value, errorMessage, refresh } = usePolling(loadSweeps, getPollSeconds);
  const report = value?.report?.id === selectedId.current ? value?.report : undefined;
  return {
    listItems: value?.listItems ?? [],
    report,
    isLoading: Boolean(selectedId.current) && value?.requestedId !== selectedId.current,
    errorMessage,
    /** A null `id` clears the selection. */
    selectSweep(id: string | null) {
      selectedId.current = id;
      refresh();
    },
  };
}
