import en from "../../../locales/en/help.ftl";
import zh from "../../../locales/zh/help.ftl";
import { addMessages } from "../../lib/i18n";
import { adoptStyles } from "../../lib/styles";
import styles from "./help.css" with { type: "text" };

addMessages({ en, zh });
adoptStyles(styles);
