import { computed } from "@preact/signals";
import { Checkbox, SegmentedControl } from "../../components/controls";
import { formatNumber, formatPercent } from "../../lib/format";
import { t } from "../../lib/i18n";
import { MaximizeButton } from "../layout/MaximizeButton";
import { isBasic, isControlVisible } from "../layout/visibility";
import { getLayerName } from "../network/labels";
import { network, settings } from "../network/serverState";
import { activePanel, CURVE_METRICS, curveMetric, isLogScale } from "../network/viewState";
import { activeMetric, getLayerColor, LossCurve } from "./LossCurve";
import { Timeline } from "./Timeline";

const metricTexts = {
  train_loss: computed(() => formatNumber(network.value.train_loss)),
  test_loss: computed(() => formatNumber(network.value.test_loss)),
  validation_loss: computed(() => formatNumber(network.value.validation_loss)),
  validation_accuracy: computed(() => formatPercent(network.value.validation_accuracy)),
  penalty: computed(() => formatNumber(network.value.penalty)),
  train_accuracy: computed(() => formatPercent(network.value.train_accuracy)),
  test_accuracy: computed(() => formatPercent(network.value.test_accuracy)),
};

export function LossPanel() {
  return isBasic.value ? <BasicLossPanel /> : <FullLossPanel />;
}

function BasicLossPanel() {
  return (
    <section class="card loss" aria-label={t("measure-loss")}>
      <header>
        <h2 data-help="loss">{t("basic-loss")}</h2>
        <span class="secondary-text truncate">{t("caption-curve")}</span>
      </header>
      <LossCurve />
      <dl class="metrics">
        {(["train", "test"] as const).map((split) => (
          <div key={split} class={split} data-help={split}>
            <dt>{t(activePanel.value === "map" ? `basic-${split}` : `basic-examples-${split}`)}</dt>
            <dd>
              <b id={`${split}-loss`}>{metricTexts[`${split}_loss`]}</b>
              <Accuracy split={split} />
            </dd>
          </div>
        ))}
      </dl>
      <Timeline />
    </section>
  );
}

function Accuracy({ split, hidden }: { split: "train" | "validation" | "test"; hidden?: boolean }) {
  const { classes, test_samples } = settings.value.data;
  return (
    <span hidden={hidden || !classes || (split === "test" && !test_samples)}>
      <span id={`${split}-accuracy`}>{metricTexts[`${split}_accuracy`]}</span>{" "}
      {t("accuracy-suffix")}
    </span>
  );
}

function FullLossPanel() {
  const isClassification = settings.value.data.classes > 0;
  return (
    <section class="card loss" aria-label={t("measure-loss")}>
      <header>
        <SegmentedControl
          label={t("curve")}
          value={activeMetric.value}
          options={CURVE_METRICS.filter(
            (option) =>
              (isClassification || option !== "accuracy") &&
              (isControlVisible("curve") || option === "loss"),
          )}
          formatOption={(option) => t(`measure-${option}`)}
          getHelp={(option) => (option === "delta" ? "delta-size" : option)}
          onChange={(option) => {
            curveMetric.value = option;
          }}
        />
        <Checkbox
          label={t("log-scale")}
          state={isLogScale}
          help="log-scale"
          hidden={activeMetric.value !== "loss"}
        />
      </header>
      <MaximizeButton panel="loss" />
      <LossCurve />
      {activeMetric.value === "delta" ? <DeltaLegend /> : <MetricList />}
      <Timeline />
    </section>
  );
}

function MetricList() {
  const hasPenalty = settings.value.training.l1 > 0 || settings.value.training.l2 > 0;
  // With three splits there is room only for the plotted metric.
  const hasValidation = settings.value.data.validation_samples > 0;
  const splits = hasValidation
    ? (["train", "validation", "test"] as const)
    : (["train", "test"] as const);
  const isHidden = (metric: string) => hasValidation && activeMetric.value !== metric;
  return (
    <dl
      class={
        hasValidation ? "metrics three-splits" : hasPenalty ? "metrics with-penalty" : "metrics"
      }
    >
      {splits.map((split) => (
        <div key={split} class={split} data-help={split}>
          <dt>{t(`split-${split}`)}</dt>
          <dd>
            <b id={`${split}-loss`} hidden={isHidden("loss")}>
              {metricTexts[`${split}_loss`]}
            </b>
            <Accuracy split={split} hidden={isHidden("accuracy")} />
          </dd>
        </div>
      ))}
      <div class="penalty" data-help="penalty" hidden={!hasPenalty}>
        <dt>{t("penalty")}</dt>
        <dd>
          <b id="penalty">{metricTexts.penalty}</b>
        </dd>
      </div>
    </dl>
  );
}

function DeltaLegend() {
  const depth = settings.value.layers.length;
  const background = `linear-gradient(90deg, ${getLayerColor(0, depth)}, ${getLayerColor(depth - 1, depth)})`;
  return (
    <div class="delta-legend secondary-text">
      <span class="scale">
        {getLayerName(1)}
        <span class="ramp" style={{ background }} />
        {getLayerName(depth)}
      </span>
      {t("delta-legend")}
    </div>
  );
}
