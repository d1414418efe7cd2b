import type { Schemas } from "../../api/client";
import { PANEL_NAMES } from "../layout/visibility";
import { NameChoices } from "./fields";

export interface Parts {
  panels: string[];
  controls: string[];
}

/** The playground's panels, and the controls that those panels leave available. */
export function PartChoices(props: {
  format: Schemas["LessonFormat"];
  parts: Parts;
  onChange: (parts: Parts) => void;
}) {
  const { format, parts, onChange } = props;
  // The microscope is chosen as a panel, which also enables the control.
  const listControls = (panels: string[]) =>
    format.controls.playground.filter((control) => {
      const panel = format.panel_by_control[control];
      return control !== "microscope" && (!panel || panels.includes(panel));
    });
  function selectPanels(panels: string[]) {
    const controls = listControls(panels).filter((control) => parts.controls.includes(control));
    onChange({ panels, controls });
  }
  return (
    <>
      <NameChoices
        kind="panel"
        names={PANEL_NAMES}
        selected={parts.panels}
        onChange={selectPanels}
      />
      <NameChoices
        kind="control"
        names={listControls(parts.panels)}
        selected={parts.controls}
        onChange={(controls) => onChange({ ...parts, controls })}
      />
    </>
  );
}
