import type { ComponentChildren } from "preact";
import type { PanelName } from "../../features/layout/visibility";

/** The parts that a layout arranges. One that is not visible is false. */
export type LayoutProps = Record<PanelName | "controls" | "notation", ComponentChildren>;
