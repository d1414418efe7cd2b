import { expect, test } from "vitest";
import { decodeMessage } from "../src/api/frames";

// MessagePack bytes, written from the specification: 81 a1 78 starts the map {"x": …}.
const decodeField = (hex: string) => {
  const bytes = Uint8Array.from(`81 a1 78 ${hex}`.split(" "), (byte) => Number.parseInt(byte, 16));
  return (decodeMessage(bytes.buffer) as unknown as { x: unknown }).x;
};

test("decodes extension 8 as little-endian float64 at an unaligned offset", () => {
  expect(decodeField("d7 08 00 00 00 00 00 00 f8 3f")).toEqual(Float64Array.of(1.5));
});

test("decodes extension 4 as little-endian uint32", () => {
  expect(decodeField("d7 04 01 00 00 00 00 01 00 00")).toEqual(Uint32Array.of(1, 256));
});

test("decodes extension 0 as a nested message with its own arrays", () => {
  expect(decodeField("c7 09 00 81 a1 79 d6 04 07 00 00 00")).toEqual({ y: Uint32Array.of(7) });
});

test("decodes extension 2 as little-endian float32", () => {
  expect(decodeField("d6 02 00 00 c0 3f")).toEqual(Float32Array.of(1.5));
});
