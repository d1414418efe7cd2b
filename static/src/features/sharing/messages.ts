import en from "../../../locales/en/sharing.ftl";
import zh from "../../../locales/zh/sharing.ftl";
import { addMessages } from "../../lib/i18n";

addMessages({ en, zh });
