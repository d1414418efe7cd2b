import en from "../../../locales/en/lessons.ftl";
import zh from "../../../locales/zh/lessons.ftl";
import { addMessages } from "../../lib/i18n";

addMessages({ en, zh });
