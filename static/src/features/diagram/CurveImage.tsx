import { useLayoutEffect, useRef } from "preact/hooks";
import { paintCurve } from "./neuronCurve";

export function CurveImage({ values, size }: { values: Float32Array; size: number }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(
    () => void (canvas.current && paintCurve(canvas.current, values, size)),
    [values, size],
  );
  return <canvas ref={canvas} class="pixels" />;
}
