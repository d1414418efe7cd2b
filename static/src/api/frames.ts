/** Aliases of the generated socket types, and the decoding of messages. */
import { decode } from "@msgpack/msgpack";
import type { Schemas } from "./client";

export type ClientMessage = Schemas["ClientMessage"];
export type Subscription = Required<Schemas["View"]>;
export type Neuron = Schemas["Neuron"];
export type Stage = Schemas["StageSelection"]["name"];

export type SocketMessage = Schemas["ServerMessage"];
export type Frame = Schemas["FrameMessage"];
export type ProgressMessage = Schemas["ProgressMessage"];
export type NotificationMessage = Schemas["NotificationMessage"];
export type FramePayload = Schemas["FramePayload"];
export type AnimationPayload = Schemas["Animation"];
export type ForwardGraphPayload = Schemas["ForwardGraphPayload"];
export type MapsPayload = Schemas["MapsPayload"];
export type FocusPayload = Schemas["FocusPayload"];
export type StagePayload = Schemas["StagePayload"];
export type PointsPayload = Schemas["PointsPayload"];
export type DiagnosisPayload = Schemas["DiagnosisPayload"];
export type OutputMapPayload = Schemas["OutputMap"];
export type QuantizedMap = Schemas["LevelMap"];
export type Interval = PointsPayload["x_range"];

export const STAGES = [
  "z",
  "a",
  "loss",
  "delta",
  "gradient",
  "mean",
  "sample_update",
  "batch_update",
] as const satisfies Stage[];

/** The columns of a curve row, in the server's order. */
export const CURVE_COLUMNS = [
  "step",
  "epoch",
  "train_loss",
  "test_loss",
  "train_accuracy",
  "test_accuracy",
  "penalty",
  "train_loss_min",
  "test_loss_min",
  "train_loss_max",
  "test_loss_max",
  "validation_loss",
  "validation_accuracy",
  "validation_loss_min",
  "validation_loss_max",
  "learning_rate",
] as const;

// An extension's type identifies the array's item type, or is 0 for a message within the message.
const TYPED_ARRAYS = { 2: Float32Array, 4: Uint32Array, 8: Float64Array };
const extensionCodec = {
  tryToEncode: () => null,
  // Copied, because an array in the message need not start on a multiple of its item size.
  decode: (bytes: Uint8Array, type: number): unknown =>
    type
      ? new TYPED_ARRAYS[type as keyof typeof TYPED_ARRAYS](bytes.slice().buffer)
      : decode(bytes, { extensionCodec }),
};

export function decodeMessage(bytes: ArrayBuffer): SocketMessage {
  return decode(bytes, { extensionCodec }) as SocketMessage;
}
