interface Props {
  symbol: string;
  layer?: number;
  index?: number | string;
  transposed?: boolean;
}

const HELP_TOPICS: Record<string, string> = {
  z: "z",
  a: "a",
  δ: "delta",
  W: "weights",
  w: "weights",
  Θ: "theta",
  b: "bias",
  m: "dropout",
  h: "prediction",
};

/** A symbol with `layer` as its superscript and `index` as its subscript. */
export function MathSymbol({ symbol, layer, index, transposed }: Props) {
  const superscript = `${layer === undefined ? "" : `(${layer})`}${transposed ? "T" : ""}`;
  return (
    <span class="math-symbol" data-help={HELP_TOPICS[symbol]}>
      {symbol === "Θ" ? <span class="upright">Θ</span> : <i>{symbol}</i>}
      <span class="scripts">
        <span>{superscript || "\u00a0"}</span>
        <span>{index ?? "\u00a0"}</span>
      </span>
    </span>
  );
}
