import en from "../../../locales/en/class.ftl";
import inboxEn from "../../../locales/en/inbox.ftl";
import zh from "../../../locales/zh/class.ftl";
import inboxZh from "../../../locales/zh/inbox.ftl";
import { addMessages } from "../../lib/i18n";

addMessages({ en, zh });
addMessages({ en: inboxEn, zh: inboxZh });
