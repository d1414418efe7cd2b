import { beforeEach, expect, test } from "vitest";
import {
  moveStage,
  openMicroscope,
  selectStage,
  stageSequence,
} from "../src/features/microscope/navigation";
import { type NetworkSettings, settings } from "../src/features/network/serverState";
import { displayMode, selectedStage } from "../src/features/network/viewState";

beforeEach(() => {
  settings.value = { layers: [{ units: 3 }, { units: 1 }] } as NetworkSettings;
  selectStage(null);
});

test("orders the stages forward, then backward, then update", () => {
  expect(stageSequence.value.map(({ stage, layer }) => `${stage}-${layer}`).join(" ")).toBe(
    "z-1 a-1 z-2 a-2 loss-2 delta-2 delta-1 gradient-2 gradient-1 mean-1 sample_update-1 batch_update-1",
  );
});

test("opens at the first stage and does not move before it", () => {
  openMicroscope();
  moveStage(-1);
  expect(selectedStage.value).toEqual({ stage: "z", layer: 1 });
});

test("keeps the selected layer through the update stages and stops at the last", () => {
  selectStage({ stage: "sample_update", layer: 2 });
  moveStage(1);
  moveStage(1);
  expect(selectedStage.value).toEqual({ stage: "batch_update", layer: 2 });
});

test("sets the diagram's display mode to match the stage", () => {
  selectStage({ stage: "loss", layer: 2 });
  expect(displayMode.value).toBe("a");
  moveStage(1);
  expect(displayMode.value).toBe("delta");
  selectStage(null);
  expect(displayMode.value).toBe("weights");
});
