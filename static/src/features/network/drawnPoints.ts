/** Commands for data points that the user draws. */
import { api, readBody } from "../../api/client";
import { enqueueAtViewedStep, patchNetwork } from "./commands";
import { settings } from "./serverState";
import { hasFixedRange } from "./viewState";

export function startDrawing() {
  if (settings.value.data.kind !== "drawn") clearPoints();
}

/** Resets to two points, because a data set cannot be empty. One-input data stays one-input. */
export function clearPoints() {
  const points = [
    [-1, -1],
    [1, 1],
  ];
  const isCurve = hasFixedRange.value && !settings.value.data.classes;
  return patchNetwork({
    data: { points, labels: isCurve ? null : [0, 1], validation_fraction: 0 },
  });
}

/** Keeps the weights, so that training continues with the new point. */
export function addPoint(x: number, y: number, label = 0) {
  return enqueueAtViewedStep(async (target) => {
    const { drawn } = await readBody(api.GET("/api/v1/networks/{id}/data", target));
    if (!drawn) return;
    const point = [Number(x.toFixed(2)), Number(y.toFixed(2))];
    const labels = drawn.labels && [...drawn.labels, label];
    const data = { points: [...drawn.points, point], labels };
    await api.PATCH("/api/v1/networks/{id}", { ...target, body: { data, keep_weights: true } });
  });
}
