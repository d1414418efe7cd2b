/** A canvas for drawing a digit. The server rasterizes the strokes to match the training images. */

import { signal } from "@preact/signals";
import { Dices, Eraser } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { loadInput, saveInput } from "../../api/userStorage";
import { Canvas, type DrawFunction } from "../../components/Canvas";
import { IconButton } from "../../components/controls";
import { ARROW_DIRECTIONS, getPointerPosition } from "../../lib/events";
import { t } from "../../lib/i18n";
import { clamp } from "../../lib/math";
import { getElementSize } from "../../lib/scale";
import { palette } from "../../lib/theme";
import { InputImage } from "../diagram/InputImage";
import { settings } from "../network/serverState";
import { displayMode, selectSample, strokes } from "../network/viewState";
import { Prediction } from "./Prediction";

// The server enforces the same limits.
const [CANVAS_SIZE, MAX_STROKES, MAX_POINTS] = [1000, 12, 200];
const [MIN_MOVE, KEY_STEP] = [18, 100];

type Position = [number, number];

/** The cursor position for keyboard drawing. */
const keyboardCursor = signal<Position | null>(null);
const clampCoordinate = (coordinate: number) => Math.round(clamp(coordinate, 0, CANVAS_SIZE));

const drawStrokes: DrawFunction = (context, { width, height }) => {
  context.fillStyle = palette.value.muted;
  context.textAlign = "center";
  if (!strokes.value.length) context.fillText(t("draw-here"), width / 2, height / 2);
  context.scale(width / CANVAS_SIZE, height / CANVAS_SIZE);
  Object.assign(context, { lineWidth: 64, lineCap: "round", lineJoin: "round" });
  context.strokeStyle = palette.value.foreground;
  for (const stroke of strokes.value) {
    context.moveTo(...stroke[0]);
    for (const [x, y] of stroke) context.lineTo(x, y + 0.01);
  }
  context.stroke();
  if (!keyboardCursor.value) return;
  context.beginPath();
  context.arc(...keyboardCursor.value, 44, 0, 2 * Math.PI);
  Object.assign(context, { lineWidth: 14, strokeStyle: palette.value.accent });
  context.stroke();
};

function getCanvasPosition(event: PointerEvent): Position {
  const scale = CANVAS_SIZE / getElementSize(event.currentTarget).width;
  const { x, y } = getPointerPosition(event);
  return [clampCoordinate(x * scale), clampCoordinate(y * scale)];
}

/** Returns false if there are already MAX_STROKES strokes. */
function beginStroke(position: Position): boolean {
  if (strokes.value.length === MAX_STROKES) return false;
  strokes.value = [...strokes.value, [position]];
  displayMode.value = "a";
  return true;
}

function extendStroke([x, y]: Position) {
  const stroke = strokes.value.at(-1);
  if (!stroke || stroke.length === MAX_POINTS) return;
  const [lastX, lastY] = stroke[stroke.length - 1];
  if (Math.hypot(x - lastX, y - lastY) < MIN_MOVE) return;
  strokes.value = strokes.value.with(-1, [...stroke, [x, y]]);
}

function moveKeyboardCursor(event: KeyboardEvent) {
  const direction = ARROW_DIRECTIONS[event.key];
  if (!direction) return;
  event.preventDefault();
  const startPosition = keyboardCursor.value ?? [CANVAS_SIZE / 2, CANVAS_SIZE / 2];
  keyboardCursor.value = [
    clampCoordinate(startPosition[0] + KEY_STEP * direction[0]),
    clampCoordinate(startPosition[1] + KEY_STEP * direction[1]),
  ];
  const continuesStroke = String(strokes.value.at(-1)?.at(-1)) === String(startPosition);
  if (event.shiftKey && (continuesStroke || beginStroke(startPosition)))
    extendStroke(keyboardCursor.value);
}

function selectRandomSample() {
  const { train_samples, validation_samples, test_samples } = settings.value.data;
  const firstIndex = test_samples ? train_samples + validation_samples : 0;
  selectSample(firstIndex + Math.floor(Math.random() * (test_samples || train_samples)));
  displayMode.value = "a";
}

export function DigitCanvas() {
  useEffect(() => {
    if (!strokes.value.length) strokes.value = loadInput("strokes") ?? [];
    return strokes.subscribe((value) => saveInput("strokes", value));
  }, []);
  return (
    <>
      <div class="digit-canvas">
        <Canvas
          id="digit-canvas"
          draw={drawStrokes}
          role="application"
          tabIndex={0}
          aria-label={t("digit-canvas-description")}
          onKeyDown={moveKeyboardCursor}
          onBlur={() => {
            keyboardCursor.value = null;
          }}
          onPointerDown={(event) =>
            beginStroke(getCanvasPosition(event)) &&
            event.currentTarget.setPointerCapture(event.pointerId)
          }
          onPointerMove={(event) =>
            event.currentTarget.hasPointerCapture(event.pointerId) &&
            extendStroke(getCanvasPosition(event))
          }
        />
        <div>
          <span class="secondary-text">{t("rasterized-input")}</span>
          <InputImage />
          <span class="row">
            <IconButton
              icon={Eraser}
              label={t("clear-digit-canvas")}
              onClick={() => {
                strokes.value = [];
              }}
            />
            <IconButton icon={Dices} label={t("another-image")} onClick={selectRandomSample} />
          </span>
        </div>
      </div>
      <Prediction />
    </>
  );
}
