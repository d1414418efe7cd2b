/** Due times, which are shown and entered in the browser's time zone. */
import { language } from "./i18n";

/** `time` is ISO 8601, or seconds since the epoch. */
export function formatTime(time: string | number, hasZone = true): string {
  const date = new Date(typeof time === "number" ? 1000 * time : time);
  const locale = language.value === "zh" ? "zh-CN" : "en-GB";
  const text = date.toLocaleString(locale, {
    year: date.getFullYear() === new Date().getFullYear() ? undefined : "numeric",
    month: "short",
    day: "numeric",
    hour: "2-digit",
    minute: "2-digit",
  });
  // Chinese would put the zone between the date and the time.
  const zoneParts = new Intl.DateTimeFormat(locale, { timeZoneName: "short" }).formatToParts(date);
  return hasZone ? `${text} ${zoneParts.find(({ type }) => type === "timeZoneName")?.value}` : text;
}

/** The value of a `datetime-local` input. */
export function toInputValue(time: string | Date): string {
  const date = new Date(time);
  return new Date(+date - 60_000 * date.getTimezoneOffset()).toISOString().slice(0, 16);
}

/** The end of the entered minute, with the offset from UTC that applies on that day. */
export function parseInputValue(value: string): string {
  const date = new Date(value);
  const offset = -date.getTimezoneOffset();
  const offsetDigits = new Date(60_000 * Math.abs(offset)).toISOString().slice(11, 16);
  return `${toInputValue(date)}:59${offset < 0 ? "-" : "+"}${offsetDigits}`;
}
