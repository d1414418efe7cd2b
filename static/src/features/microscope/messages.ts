import en from "../../../locales/en/stages.ftl";
import zh from "../../../locales/zh/stages.ftl";
import { addMessages } from "../../lib/i18n";

addMessages({ en, zh });
