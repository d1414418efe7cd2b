/** The racing optimisers, each with its rate and its risk at the displayed step. */
import { Flag, RotateCcw, X } from "lucide-preact";
import { IconButton, Menu, Select } from "../../components/controls";
import { NumberInput } from "../../components/NumberInput";
import { ignoreSecondClick } from "../../lib/events";
import { formatCount, formatNumber, formatTrimmed } from "../../lib/format";
import { t } from "../../lib/i18n";
import { catalogue } from "../network/serverState";
import { moveNetwork, result } from "./query";
import {
  createRacer,
  displayedRaceStep,
  getRacerColor,
  playRace,
  racerResults,
  seekRace,
  startRace,
} from "./race";
import { landscapeSettings, updateSettings } from "./state";
import type { Racer } from "./urlFormat";

const STEP_COUNTS = [10, 30, 100, 300, 1000];

export function RacePanel() {
  const { start, racers, stepCount } = landscapeSettings.value;
  if (!start) {
    return (
      <div class="race">
        <button type="button" disabled={!result.value} onClick={() => startRace()}>
          <Flag size={15} aria-hidden />
          {t("race")}
        </button>
        <p class="secondary-text">{t("race-hint")}</p>
      </div>
    );
  }
  const otherOptimizers = catalogue.value.optimizers.filter((name) =>
    racers.every(({ optimizer }) => optimizer !== name),
  );
  return (
    <div class="race">
      <table>
        <thead>
          <tr>
            <th>{t("optimizer")}</th>
            <th>{t("race-rate")}</th>
            <th>{t("landscape-risk")}</th>
            <td />
          </tr>
        </thead>
        <tbody>
          {racers.map((racer) => (
            <RacerRow key={racer.optimizer} racer={racer} />
          ))}
        </tbody>
      </table>
      <div class="row">
        {otherOptimizers.length > 0 && (
          <Menu
            label={t("race-add")}
            options={otherOptimizers}
            formatOption={(name) => t(`optimizer-${name}`)}
            onChange={(name) => updateSettings({ racers: [...racers, createRacer(name)] })}
          />
        )}
        <Select
          label={t("race-steps")}
          value={stepCount}
          options={STEP_COUNTS}
          formatOption={(count) => t("race-step-count", { count })}
          onChange={(count) => updateSettings({ stepCount: count })}
        />
      </div>
      <RaceTimeline stepCount={stepCount} />
      <div class="row">
        <button
          type="button"
          title={t("race-move-tooltip")}
          disabled={!result.value}
          onClick={ignoreSecondClick(() => moveNetwork(start))}
        >
          {t("race-move")}
        </button>
        <button type="button" onClick={() => updateSettings({ start: null })}>
          {t("race-close")}
        </button>
      </div>
    </div>
  );
}

function RacerRow({ racer: { optimizer, rate } }: { racer: Racer }) {
  const [name, { racers, start }] = [t(`optimizer-${optimizer}`), landscapeSettings.value];
  const setRate = (value: number) =>
    updateSettings({
      racers: racers.map((racer) =>
        racer.optimizer === optimizer ? { optimizer, rate: Number(value.toPrecision(6)) } : racer,
      ),
    });
  const remove = () =>
    updateSettings({
      racers: racers.filter((racer) => racer.optimizer !== optimizer),
      start: racers.length > 1 ? start : null,
    });
  return (
    <tr>
      <th scope="row">
        <span class="landscape-key" style={{ background: getRacerColor(optimizer) }} />
        {name}
      </th>
      <td>
        <NumberInput
          label={t("race-rate-of", { name })}
          displayValue={formatTrimmed(rate)}
          min={0}
          onChange={setRate}
        />
      </td>
      <RacerRisk optimizer={optimizer} />
      <td>
        <IconButton icon={X} size={13} label={t("race-remove", { name })} onClick={remove} />
      </td>
    </tr>
  );
}

function RacerRisk({ optimizer }: { optimizer: string }) {
  const racer = racerResults.value.find((other) => other.optimizer === optimizer);
  const risk = racer?.risk[displayedRaceStep.value] ?? (racer?.diverged ? Infinity : null);
  return <td class="race-risk">{formatNumber(risk, 3)}</td>;
}

function RaceTimeline({ stepCount }: { stepCount: number }) {
  return (
    <div class="row">
      <IconButton icon={RotateCcw} size={15} label={t("race-replay")} onClick={playRace} />
      <input
        type="range"
        aria-label={t("race-step")}
        max={stepCount}
        value={displayedRaceStep.value}
        onInput={(event) => seekRace(+event.currentTarget.value / stepCount)}
      />
      <span class="race-step">{formatCount(displayedRaceStep.value)}</span>
    </div>
  );
}
