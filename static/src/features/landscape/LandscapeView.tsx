/** The output panel's landscape tab: the risk over a plane of parameters. */
import { MoveRight } from "lucide-preact";
import { useEffect } from "preact/hooks";
import en from "../../../locales/en/landscape.ftl";
import zh from "../../../locales/zh/landscape.ftl";
import { formatNumber, formatPercent } from "../../lib/format";
import { addMessages, language, t } from "../../lib/i18n";
import { adoptStyles } from "../../lib/styles";
import { settings } from "../network/serverState";
import { AxisControls } from "./AxisControls";
import { getBandColor, surfaceContours } from "./drawing";
import { LandscapePlot, ZoomButtons } from "./LandscapePlot";
import css from "./landscape.css" with { type: "text" };
import { isRefining, result, startQuery, status } from "./query";
import { RacePanel } from "./RacePanel";
import { connectDiagram, landscapeSettings } from "./state";

addMessages({ en, zh });
adoptStyles(css);

export function LandscapeView() {
  useEffect(connectDiagram, []);
  useEffect(startQuery, []);
  return (
    <div class="landscape">
      <div
        class="landscape-grid"
        data-state={status.value}
        aria-busy={status.value === "pending" || isRefining.value}
      >
        <LandscapePlot />
        <div class="landscape-legend">
          <Legend />
          <ZoomButtons />
        </div>
        <Caption />
        <div class="landscape-controls">
          <AxisControls />
          <RacePanel />
        </div>
      </div>
    </div>
  );
}

function Legend() {
  const contours = surfaceContours.value;
  const background = `linear-gradient(90deg, ${getBandColor(0)}, ${getBandColor(1)})`;
  return (
    <>
      <span class="scale">
        {t("landscape-risk")}
        <span>{formatNumber(contours?.min, 3)}</span>
        <span class="ramp" style={{ background }} />
        <span>{formatNumber(contours?.max, 3)}</span>
      </span>
      <span>
        <span class="landscape-key" />
        {t("landscape-path")}
      </span>
      <span>
        <MoveRight size={16} aria-hidden />
        {t("landscape-gradient")}
      </span>
    </>
  );
}

function Caption() {
  return (
    <p class="landscape-caption">{describeResult().join(language.value === "zh" ? "" : " ")}</p>
  );
}

function describeResult(): string[] {
  if (!result.value) return [];
  const { is_slice, step, explained_variance: variances, sample_count } = result.value;
  const { parameters, data } = settings.value;
  const percent = formatPercent(variances[0] + variances[1]);
  const slice =
    landscapeSettings.value.axes === "pca"
      ? t("landscape-pca-slice", { step, percent })
      : t("landscape-slice", { step, count: parameters - 2 });
  const total = data.train_samples;
  return [
    is_slice ? slice : t("landscape-whole"),
    sample_count < total ? t("landscape-subset", { count: sample_count, total }) : "",
    // A small network's refinement is over before it could be read.
    isRefining.value && result.value.risk.length < 41 ? t("landscape-refining") : "",
  ];
}
