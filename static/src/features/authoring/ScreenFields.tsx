/** What is beside the step's text: a page with its panels and controls, or an exercise. */
import { SlidersHorizontal } from "lucide-preact";
import { api, readBody } from "../../api/client";
import { Field, Select } from "../../components/controls";
import { useAction } from "../../components/useAction";
import { t } from "../../lib/i18n";
import { DEFAULT_PANELS } from "../layout/partNames";
import { ExerciseFields } from "./ExerciseFields";
import { changeStep, fileName, format, step } from "./editorState";
import { NameChoices, TextField } from "./fields";
import { getPageKey } from "./GoalFields";
import { asList, asMapping, asText, type Change } from "./lessonDocument";
import { PartChoices } from "./PartChoices";
import { saveTargetStep } from "./targetStep";

const PAGES = ["playground", "approximation", "gradients", "exercise"];
const PAGE_SPECIFIC_KEYS = ["page", "exercise", "network", "view", "controls", "panels", "goal"];

/** Removes the keys that the new page would not use. Undo restores them. */
function selectPage(page: string): void {
  const changes = PAGE_SPECIFIC_KEYS.map((key): Change => [[key], undefined]);
  if (page === "exercise")
    changes.push([["exercise"], "backward"], [["goal"], { marks: { min: 0.8 } }]);
  else if (page === "playground") changes.push([["controls"], ["play"]]);
  else changes.push([["page"], page]);
  changeStep(...changes);
}

function setViewParameter(name: string, value: string): void {
  const parameters = new URLSearchParams(asText(step.value.view));
  if (value) parameters.set(name, value);
  else parameters.delete(name);
  changeStep([["view"], String(parameters)]);
}

export function ScreenFields() {
  const page = getPageKey(step.value);
  return (
    <>
      <h3>{t("editor-screen-section")}</h3>
      <Field label={t("editor-page")}>
        <Select
          value={page}
          options={PAGES}
          formatOption={(name) => (PAGES.includes(name) ? t(`editor-page-${name}`) : name)}
          onChange={selectPage}
        />
      </Field>
      {page === "exercise" ? (
        <ExerciseFields />
      ) : page === "playground" ? (
        <PlaygroundFields />
      ) : (
        <LabFields page={page} />
      )}
    </>
  );
}

async function openInPlayground(): Promise<void> {
  const options = { params: { query: { draft: true } }, body: asMapping(step.value.network) };
  const { id } = await readBody(api.POST("/api/v1/networks", options));
  saveTargetStep({ fileName, stepId: asText(step.value.id), networkId: id });
  location.assign(`./?layout=full&network=${id}&${asText(step.value.view)}`);
}

function PlaygroundFields() {
  const { runAction, isPending, errorAlert } = useAction();
  const controls = asList(step.value.controls).map(asText);
  const panels = new Set(asList(step.value.panels ?? DEFAULT_PANELS).map(asText));
  if (controls.includes("microscope")) panels.add("microscope");
  return (
    <>
      <div class="row toolbar">
        <button type="button" disabled={isPending} onClick={() => runAction(openInPlayground)}>
          <SlidersHorizontal size={15} aria-hidden />
          {t("editor-set-up")}
        </button>
        <span class="secondary-text">{t("editor-set-up-hint")}</span>
      </div>
      {errorAlert}
      {format.value && (
        <PartChoices
          format={format.value}
          parts={{ panels: [...panels], controls }}
          onChange={(parts) =>
            changeStep([["panels"], parts.panels], [["controls"], parts.controls])
          }
        />
      )}
    </>
  );
}

function LabFields({ page }: { page: string }) {
  const parameters = new URLSearchParams(asText(step.value.view));
  return (
    <>
      <TextField
        label={t("editor-lab-formula")}
        value={parameters.get("f") ?? ""}
        placeholder="sin(x)"
        onChange={(text) => setViewParameter("f", text)}
      />
      {page === "gradients" && (
        <TextField
          label={t("editor-lab-point")}
          value={parameters.get("at") ?? ""}
          placeholder="x:1,y:2"
          onChange={(text) => setViewParameter("at", text)}
        />
      )}
      <NameChoices
        kind="control"
        names={format.value?.controls[page] ?? []}
        selected={asList(step.value.controls)}
        onChange={(controls) => changeStep([["controls"], controls])}
      />
    </>
  );
}
