import { Pause, Play } from "lucide-preact";
import { Field, SegmentedControl, Select, Slider } from "../../components/controls";
import { NumberInput } from "../../components/NumberInput";
import { ignoreSecondClick } from "../../lib/events";
import { formatCount, formatTrimmed } from "../../lib/format";
import { t } from "../../lib/i18n";
import { isLabControlVisible } from "../labs/visibility";
import * as store from "./store";

const TERM_COUNTS = [1, 2, 3, 4, 5, 6, 8, 10, 12, 16, 20, 25, 32, 40, 50, 64, 80, 100];

export function ApproximationControls() {
  const selectedMethod = store.method.value;
  return (
    <section class="card" aria-label={t("approximation-method")}>
      <header>
        <h2 class="theorem" data-help="sum-terms">
          <i>F</i>(<i>x</i>) = Σ <i>v</i>
          <sub>i</sub> <i>φ</i>(<i>w</i>
          <sub>i</sub>
          <i>x</i> + <i>b</i>
          <sub>i</sub>)
        </h2>
      </header>
      <div class="body">
        {isLabControlVisible("terms") && (
          <Slider
            label={t("term-count")}
            help="term-count"
            value={store.m.value}
            stops={TERM_COUNTS}
            formatOption={formatCount}
            onChange={store.setTermCount}
            isContinuous
          />
        )}
        <div class="pair" hidden={!isLabControlVisible()}>
          <Field label={t("phi")} help="phi">
            <Select
              value={store.phi.value}
              options={["sigmoid", "tanh", "relu"] as const}
              formatOption={(name) => t(`activation-${name}`)}
              onChange={(name) => {
                store.phi.value = name;
                if (store.manualTerms.value) store.clearTerms();
              }}
            />
          </Field>
          <Field label={t("epsilon")} help="epsilon">
            <Select
              value={store.epsilon.value}
              options={[0.01, 0.02, 0.05, 0.1, 0.2]}
              formatOption={String}
              onChange={(value) => {
                store.epsilon.value = value;
              }}
            />
          </Field>
        </div>
        <SegmentedControl
          label={t("approximation-method")}
          value={selectedMethod}
          options={isLabControlVisible("tabs") ? store.METHODS : [selectedMethod]}
          formatOption={(method) => t(`way-${method}`)}
          onChange={store.selectMethod}
        />
        <div class="method-controls">
          <p class="secondary-text">
            {t(
              selectedMethod === "construct" && store.phi.value === "relu"
                ? "way-relu-explained"
                : `way-${selectedMethod}-explained`,
            )}
          </p>
          {selectedMethod === "hand" && <TermEditor />}
          {selectedMethod === "train" && <TrainingControls />}
        </div>
        {isLabControlVisible() && (
          <div class="theorem-notes fine-print">
            <h3>{t("promises-title")}</h3>
            <p>{t("promises")}</p>
            <h3>{t("does-not-promise-title")}</h3>
            <p>{t("does-not-promise")}</p>
          </div>
        )}
      </div>
    </section>
  );
}

function TermEditor() {
  const index = store.selectedTermIndex.value;
  const term = store.manualTerms.value?.[index];
  if (!term) return null;
  return (
    <div class="row term-editor" key={index}>
      <Field label={t("term-height", { index: index + 1 })} help="term-height">
        <NumberInput
          draftCount={store.termDraftCount}
          displayValue={formatTrimmed(term.v, 3)}
          min={-1e6}
          max={1e6}
          onChange={(v) => store.changeTerm(index, { v })}
        />
      </Field>
      <Field label={t("term-centre")} help="term-centre">
        <NumberInput
          draftCount={store.termDraftCount}
          displayValue={formatTrimmed(-term.b / term.w, 3)}
          min={-10}
          max={10}
          onChange={(centre) => store.changeTerm(index, { centre })}
        />
      </Field>
      <Field label={t("term-steepness")} help="term-steepness">
        <NumberInput
          draftCount={store.termDraftCount}
          displayValue={formatTrimmed(term.w, 3)}
          min={0.001}
          max={1000}
          onChange={(w) => store.changeTerm(index, { w })}
        />
      </Field>
      <button type="button" onClick={store.clearTerms}>
        {t("clear-terms")}
      </button>
    </div>
  );
}

function TrainingControls() {
  const network = store.network.value;
  const isPlaying = network?.status === "playing";
  const Icon = isPlaying ? Pause : Play;
  return (
    <div class="row">
      <button
        type="button"
        class="primary"
        disabled={!isPlaying && !store.approximation.value}
        onClick={ignoreSecondClick(isPlaying ? store.pauseTraining : store.trainNetwork)}
      >
        <Icon size={15} aria-hidden />
        {t(isPlaying ? "pause" : "play")}
      </button>
      {network && (
        <>
          <span data-help="epoch">
            {t("epoch")} <b id="epoch">{formatCount(network.epoch)}</b>
          </span>
          <button type="button" class="align-end" onClick={store.detachNetwork}>
            {t("restart-training")}
          </button>
          <a href={`./?network=${network.id}`}>{t("open-in-playground")}</a>
        </>
      )}
    </div>
  );
}
