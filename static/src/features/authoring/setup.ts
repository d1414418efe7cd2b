/** Registers the editor's messages and styles. */
import "../lessons/messages";
import en from "../../../locales/en/authoring.ftl";
import zh from "../../../locales/zh/authoring.ftl";
import { addMessages } from "../../lib/i18n";
import { adoptStyles } from "../../lib/styles";
import styles from "./authoring.css" with { type: "text" };

addMessages({ en, zh });
adoptStyles(styles);
