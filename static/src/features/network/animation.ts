/** Displays a playing network's keyframes, `interval_seconds` apart. */
import type { AnimationPayload } from "../../api/frames";
import { scheduleUpdate } from "../../lib/displayFrame";
import { frame, keyframeParameters } from "./serverState";

const KEYFRAME_LENGTH = 9;

interface Keyframe {
  dueTime: number;
  row: Float64Array;
  parameters?: Float32Array;
}

let queue: Keyframe[] = [];

/** Replaces the queue. Keyframes up to `displayedStep` are omitted, as a frame can repeat them. */
export function startAnimation(animation: AnimationPayload, displayedStep: number): void {
  const { keyframes, parameters, interval_seconds } = animation;
  const count = keyframes.length / KEYFRAME_LENGTH;
  const parameterCount = (parameters?.length ?? 0) / count;
  const startTime = performance.now();
  queue = [];
  for (let index = 0; index < count; index++) {
    const row = keyframes.subarray(index * KEYFRAME_LENGTH, (index + 1) * KEYFRAME_LENGTH);
    if (row[0] <= displayedStep) continue;
    queue.push({
      dueTime: startTime + queue.length * interval_seconds * 1000,
      row,
      parameters: parameters?.subarray(index * parameterCount, (index + 1) * parameterCount),
    });
  }
  advanceAnimation();
}

export function cancelAnimation(): void {
  queue = [];
  keyframeParameters.value = undefined;
}

function advanceAnimation(): void {
  const now = performance.now();
  const keyframe = queue.splice(0, queue.findLastIndex(({ dueTime }) => dueTime <= now) + 1).at(-1);
  if (keyframe) displayKeyframe(keyframe);
  if (queue.length) scheduleUpdate(advanceAnimation);
}

function displayKeyframe({ row, parameters }: Keyframe): void {
  const [step, epoch, train_loss] = row;
  const getMetric = (index: number) => (Number.isNaN(row[index]) ? null : row[index]);
  const metrics = {
    train_loss,
    test_loss: getMetric(3),
    train_accuracy: getMetric(4),
    test_accuracy: getMetric(5),
    penalty: row[6],
    validation_loss: getMetric(7),
    validation_accuracy: getMetric(8),
  };
  const network = { ...frame.value.network, ...metrics, step, epoch, last_step: step };
  frame.value = { ...frame.value, network };
  keyframeParameters.value = parameters;
}
