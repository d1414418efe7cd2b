import { computed, effect, signal } from "@preact/signals";
import type { RGBColor } from "d3-color";
import type { CanvasHTMLAttributes, RefObject } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { pageScale } from "../lib/scale";

export interface Size {
  width: number;
  height: number;
}
export type CanvasContext = CanvasRenderingContext2D;
export type DrawFunction = (context: CanvasContext, size: Size) => void;

export const CANVAS_FONT = '12px "Inter Variable", system-ui, sans-serif';

/** Replaces `devicePixelRatio` during a screenshot. */
export const pixelRatioOverride = signal<number | null>(null);

const fontsLoaded = signal(false);
document.fonts.load(CANVAS_FONT).finally(() => {
  fontsLoaded.value = true;
});

/** An element's size in unscaled pixels, as a signal. */
export function useSize(element: RefObject<Element | null>) {
  const size = useMemo(() => signal<Size>({ width: 0, height: 0 }), []);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([{ contentRect }]) => {
      size.value = { width: contentRect.width, height: contentRect.height };
    });
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, [element, size]);
  return useMemo(
    () =>
      computed(() => ({
        width: size.value.width / pageScale.value,
        height: size.value.height / pageScale.value,
      })),
    [size],
  );
}

/** Calls `draw`, in unscaled pixels, whenever its size or a signal that it reads changes. */
export function Canvas({ draw, ...rest }: { draw: DrawFunction } & CanvasHTMLAttributes) {
  const element = useRef<HTMLCanvasElement>(null);
  const size = useSize(element);
  useLayoutEffect(
    () =>
      effect(() => {
        const [canvas, { width, height }] = [element.current, size.value];
        const context = canvas?.getContext("2d");
        if (!canvas || !context || !width || !height) return;
        const scale = pageScale.value * (pixelRatioOverride.value ?? Math.min(devicePixelRatio, 2));
        const [pixelWidth, pixelHeight] = [Math.round(width * scale), Math.round(height * scale)];
        if (canvas.width !== pixelWidth || canvas.height !== pixelHeight) {
          Object.assign(canvas, { width: pixelWidth, height: pixelHeight });
        }
        context.reset();
        context.scale(pixelWidth / width, pixelHeight / height);
        context.font = fontsLoaded.value ? CANVAS_FONT : "12px sans-serif";
        draw(context, size.value);
      }),
    [draw, size],
  );
  return <canvas ref={element} {...rest} />;
}

/** Fills `canvas` with one pixel per value. CSS or `drawImage` then scales it. */
export function paintPixels(
  canvas: HTMLCanvasElement,
  { width, height }: Size,
  getColor: (index: number) => RGBColor,
): HTMLCanvasElement {
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const image = new ImageData(width, height);
  const pixels = image.data;
  for (let index = 0; index < width * height; index++) {
    const { r, g, b } = getColor(index);
    pixels[4 * index] = r;
    pixels[4 * index + 1] = g;
    pixels[4 * index + 2] = b;
    pixels[4 * index + 3] = 255;
  }
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  return canvas;
}
