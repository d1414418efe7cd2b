import { expect, test } from "vitest";
import {
  applyChanges,
  deleteStep,
  duplicateStep,
  moveStep,
  readLesson,
} from "../src/features/authoring/lessonDocument";

const BUILT_IN_SOURCES = import.meta.glob<string>("../../templates/lessons/*.yaml", {
  query: "?raw",
  import: "default",
  eager: true,
});
const SOURCE = `# Week 3
steps:
  # The first step
  - id: a
    network: &small {seed: 1} # shared
    en:
      title: Old # keep this
      text: x
  # The second step
  - id: b
    network: *small
    en: {title: B}
  - id: c
    network: {<<: *small, loss: squared}
en: {title: Last}
`;
const readNetworks = (source: string) => readLesson(source)?.steps.map(({ network }) => network);

test("an edit changes nothing else", () => {
  expect(applyChanges(SOURCE, [[["steps", 0, "en", "title"], "New"]])).toBe(
    SOURCE.replace("Old", "New"),
  );
});

test.each([
  "",
  " ",
  "a ",
  "a: b",
  "# c",
  "12:30",
  "null",
  "1.50",
  "$\\frac{a}{b}$",
  "a\n\n  b\n",
  "\n",
  " \n",
  "*",
  "'\"",
  "- 是",
])("the text %j is read back as typed", (text) => {
  for (const index of [0, 1]) {
    const source = applyChanges(SOURCE, [[["steps", index, "en", "title"], text]]);
    expect(readLesson(source)?.steps[index].en).toMatchObject({ title: text });
  }
});

test("steps that share an anchor are changed separately", () => {
  const merged = { seed: 1, loss: "squared" };
  const setSeed = (index: number) =>
    applyChanges(SOURCE, [[["steps", index, "network", "seed"], 2]]);
  expect(readNetworks(setSeed(0))).toEqual([{ seed: 2 }, { seed: 1 }, merged]);
  expect(readNetworks(setSeed(1))).toEqual([{ seed: 1 }, { seed: 2 }, merged]);
  expect(readNetworks(deleteStep(SOURCE, 0))).toEqual([{ seed: 1 }, merged]);
});

test("a comment moves with its step", () => {
  expect(moveStep(SOURCE, 0, 1)).toMatch(/second step\n {2}- id: b.*first step\n {2}- id: a/s);
});

test.each(Object.keys(BUILT_IN_SOURCES))("%s keeps its values when steps change", (name) => {
  const source = BUILT_IN_SOURCES[name];
  expect(readLesson(deleteStep(duplicateStep(source, 0), 1))).toEqual(readLesson(source));
});

test.each(["", "steps: 3", "steps: [a]", "steps: [*a]", "a: b: c"])("%j has no form", (source) => {
  expect(readLesson(source)).toBeNull();
});
