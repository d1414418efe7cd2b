/** Parses numeric input: 0,5 and –2, 45% and 1/2, pi/2 and 1×10^-3. */

const TOKEN = /(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?|pi|sqrt|\S/g;
const GROUPED = /^[-+]?[1-9]\d{0,2}([,' ])\d{3}(?:\1\d{3})*(?:\.\d+)?$/;
const CONSTANTS: Record<string, number> = { pi: Math.PI, π: Math.PI, e: Math.E };

/** Whether the separator in `text`, as in 1,234, could be a decimal or a grouping mark. */
export function isAmbiguous(text: string, isInteger: boolean): boolean {
  const mark = /^[-+]?[1-9]\d{0,2}([.,])\d{3}$/.exec(normalizeText(text))?.[1];
  return mark === (isInteger ? "." : ",");
}

/** Returns NaN if `text` is not a finite number or expression. */
export function parseNumber(text: string): number {
  const normalized = normalizeText(text);
  if (GROUPED.test(normalized)) return Number(normalized.replace(/[,' ]/g, ""));
  const tokens = [...(normalized.replace(/,(?=\d)/g, ".").match(TOKEN) ?? [])];
  const value = parseSum(tokens);
  return tokens.length || !Number.isFinite(value) ? Number.NaN : value;
}

function normalizeText(text: string): string {
  return text
    .replace(/⁻?[⁰¹²³⁴-⁹]+/g, "^$&")
    .replace(/([\d０-９]*)([¼-¾⅐-⅞])/g, "(0$1+$2)")
    .normalize("NFKC") // Also converts the full-width digits of a Chinese keyboard to ASCII.
    .toLowerCase()
    .trim()
    .replace(/[−–—‐]/g, "-")
    .replace(/[×·]/g, "*")
    .replace(/[÷⁄]/g, "/")
    .replace("**", "^")
    .replace("。", ".");
}

function acceptToken(tokens: string[], ...expected: string[]): string | undefined {
  return expected.includes(tokens[0]) ? tokens.shift() : undefined;
}

function parseSum(tokens: string[]): number {
  let value = parseProduct(tokens);
  while (tokens[0] === "+" || tokens[0] === "-") value += parseProduct(tokens);
  return value;
}

function parseProduct(tokens: string[]): number {
  let value = parseFactor(tokens);
  for (;;) {
    if (acceptToken(tokens, "/")) value /= parseFactor(tokens);
    else if (acceptToken(tokens, "*") || ["pi", "π"].includes(tokens[0]))
      value *= parseFactor(tokens);
    else return value;
  }
}

function parseFactor(tokens: string[]): number {
  if (acceptToken(tokens, "-")) return -parseFactor(tokens);
  if (acceptToken(tokens, "+")) return parseFactor(tokens);
  const base = parseOperand(tokens);
  if (acceptToken(tokens, "%")) return Number((base / 100).toPrecision(15));
  return acceptToken(tokens, "^") ? base ** parseFactor(tokens) : base;
}

function parseOperand(tokens: string[]): number {
  const token = tokens.shift() ?? "none";
  if (token === "sqrt" || token === "√") return Math.sqrt(parseOperand(tokens));
  if (token !== "(") return CONSTANTS[token] ?? Number(token);
  const value = parseSum(tokens);
  return acceptToken(tokens, ")") ? value : Number.NaN;
}
