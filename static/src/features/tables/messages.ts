import en from "../../../locales/en/tables.ftl";
import zh from "../../../locales/zh/tables.ftl";
import { addMessages } from "../../lib/i18n";

addMessages({ en, zh });
