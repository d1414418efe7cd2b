/** Initialisation shared by both lab pages. */
import "../../components/base.css";
import "../../components/controls.css";
import "./labs.css";
import "../lessons/lesson-panel.css";
import en from "../../../locales/en/labs.ftl";
import zh from "../../../locales/zh/labs.ftl";
import { initializePage } from "../../components/page";
import { addMessages } from "../../lib/i18n";

export function initializeLabPage(title: string): HTMLElement {
  addMessages({ en, zh });
  return initializePage(title);
}
