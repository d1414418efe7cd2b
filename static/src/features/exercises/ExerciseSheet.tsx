/** An exercise's network and questions, for screen and print. */
import type { ComponentChildren } from "preact";
import type { Schemas } from "../../api/client";
import { MathSymbol } from "../../components/MathSymbol";
import { formatTrimmed } from "../../lib/format";
import { t } from "../../lib/i18n";

export const EXERCISE_KINDS = ["forward", "backward", "sigmoid"] as const;
export type ExerciseKind = (typeof EXERCISE_KINDS)[number];
type Question = Schemas["Question"];

const SECTIONS: Record<string, Question["asked"][]> = {
  forward: ["shape", "z", "a", "loss"],
  backward: ["delta", "dW", "db"],
  update: ["new_W", "new_b"],
};

export function Grid({ columns, children }: { columns: number; children: ComponentChildren }) {
  return (
    <span class="grid" style={{ "--columns": columns }}>
      {children}
    </span>
  );
}

export function NumberGrid({ values, columns = 1 }: { values: number[]; columns?: number }) {
  return (
    <Grid columns={columns}>
      {values.map((value, index) => (
        <span key={index}>{formatTrimmed(Number(value.toFixed(4)))}</span>
      ))}
    </Grid>
  );
}

export function ProblemStatement({ problem }: { problem: Schemas["ExerciseProblem"] }) {
  const { weights, activations, x, y, loss, learning_rate, questions } = problem;
  const names = activations.map((name) => t(`activation-${name}`));
  const sentences = [
    t("problem-statement", {
      hiddenCount: names.length - 1,
      hidden: names[0],
      second: names[1] ?? "",
      output: names[names.length - 1],
    }),
    t(`given-${loss}`),
    questions.at(-1)?.asked === "new_b" && t("statement-learning-rate", { rate: learning_rate }),
    t("statement-precision", { count: problem.decimal_places }),
  ];
  const renderNamedValues = (symbol: ComponentChildren, values: number[], columns = 1) => (
    <span class="named">
      {symbol} = <NumberGrid values={values} columns={columns} />
    </span>
  );
  return (
    <div class="problem-statement">
      <p>{sentences.filter(Boolean).join(t("sentence-separator"))}</p>
      {renderNamedValues(<i>x</i>, x)}
      {weights.map(({ W, b }, index) => (
        <>
          {renderNamedValues(<MathSymbol symbol="W" layer={index + 1} />, W.flat(), W[0].length)}
          {renderNamedValues(<MathSymbol symbol="b" layer={index + 1} />, b)}
        </>
      ))}
      {renderNamedValues(<i>y</i>, y)}
    </div>
  );
}

function renderSymbol({ asked: quantity, layer }: Question) {
  const symbol = (
    <MathSymbol
      symbol={quantity === "delta" ? "δ" : quantity === "shape" ? "W" : quantity.slice(-1)}
      layer={layer}
    />
  );
  if (quantity === "loss") return <i>L</i>;
  if (quantity === "shape" || quantity.startsWith("new")) {
    return (
      <>
        <span class="secondary-text">{t(quantity === "shape" ? "shape-of" : "updated")}</span>{" "}
        {symbol}
      </>
    );
  }
  return quantity === "dW" || quantity === "db" ? (
    <span>
      ∂<i>L</i>/∂{symbol}
    </span>
  ) : (
    symbol
  );
}

export function QuestionList(props: {
  questions: Question[];
  renderAnswer: (question: Question, index: number) => ComponentChildren;
}) {
  const indexedQuestions = [...props.questions.entries()];
  return Object.entries(SECTIONS).map(([section, quantities]) => {
    const sectionQuestions = indexedQuestions.filter(([, question]) =>
      quantities.includes(question.asked),
    );
    return (
      <section key={section} class="questions" hidden={!sectionQuestions.length}>
        <h3>{t(`part-${section}`)}</h3>
        {sectionQuestions.map(([index, question]) => (
          <div key={index} class={`named ${question.asked}`}>
            {renderSymbol(question)} = {props.renderAnswer(question, index)}
          </div>
        ))}
      </section>
    );
  });
}
