import { useLayoutEffect, useRef } from "preact/hooks";
import type { QuantizedMap } from "../api/frames";
import { signedColors } from "../lib/colors";
import { paintPixels } from "./Canvas";

/** The square image at `index` among those concatenated in `map`. */
export function QuantizedImage(props: { map: QuantizedMap; index: number; label?: string }) {
  const {
    map: { size, levels },
    index: imageIndex,
    label,
  } = props;
  const canvas = useRef<HTMLCanvasElement>(null);
  const colors = signedColors.value;
  useLayoutEffect(() => {
    const getColor = (index: number) => colors[levels[imageIndex * size ** 2 + index]];
    if (canvas.current) paintPixels(canvas.current, { width: size, height: size }, getColor);
  }, [size, levels, imageIndex, colors]);
  return <canvas ref={canvas} class="pixels" role={label ? "img" : undefined} aria-label={label} />;
}
