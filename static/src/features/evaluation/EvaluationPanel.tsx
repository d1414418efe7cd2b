/** The views for data with more than two dimensions, loaded lazily. */
import "../tables/messages";
import { settings } from "../network/serverState";
import type { Panel } from "../network/viewState";
import { ConfusionMatrix } from "./ConfusionMatrix";
import { DigitCanvas } from "./DigitCanvas";
import { HighestLossSamples } from "./HighestLossSamples";
import { PredictionForm } from "./PredictionForm";
import { RegressionPlot } from "./RegressionPlot";
import { WeightImages } from "./WeightImages";

export function EvaluationPanel({ panel }: { panel: Exclude<Panel, "map"> }) {
  const { classes, prepared } = settings.value.data;
  if (panel === "results") return classes ? <ConfusionMatrix /> : <RegressionPlot />;
  if (panel === "try") return prepared?.image_side ? <DigitCanvas /> : <PredictionForm />;
  return panel === "worst" ? <HighestLossSamples /> : <WeightImages />;
}
