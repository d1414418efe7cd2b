/** Edits a lesson's YAML. Each function returns the new source, with comments and key order kept. */
import {
  Document,
  isAlias,
  isCollection,
  isMap,
  isNode,
  isScalar,
  isSeq,
  type Node,
  parseDocument,
  visit,
  type YAMLSeq,
} from "yaml";

export type Path = (string | number)[];
export type Mapping = Record<string, unknown>;
/** An undefined value deletes the key. */
export type Change = [Path, unknown];

const PARSE_OPTIONS = {
  merge: true,
  uniqueKeys: false,
  // Text such as 12:30 or 1_000 must be quoted, because the server's YAML 1.1 would read a number.
  compat: "yaml-1.1",
};
const TITLE_KEY = "title";
const FORMAT_OPTIONS = { lineWidth: 0, flowCollectionPadding: false };

export const asMapping = (value: unknown): Mapping =>
  value && typeof value === "object" && !Array.isArray(value) ? (value as Mapping) : {};
export const asList = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
export const asText = (value: unknown): string =>
  value == null || typeof value === "object" ? "" : String(value);

/** Null unless `source` is valid YAML with a list of steps, which the form needs. */
export function readLesson(source: string): (Mapping & { steps: Mapping[] }) | null {
  try {
    const document = parseDocument(source, PARSE_OPTIONS);
    if (document.errors.length || !isSeq(document.get("steps"))) return null;
    const lesson = document.toJS();
    const isValid = lesson.steps.every((step: unknown) => asMapping(step) === step);
    return isValid && lesson.steps.length ? lesson : null;
  } catch {
    return null; // An alias is unresolved, or expands too far.
  }
}

/** The title of a lesson or a step, preferably in `language`. */
export function getTitle(owner: Mapping | null, language: string): string {
  const titles = [language, "en", "zh"].map((key) => asText(asMapping(owner?.[key]).title));
  return titles.find(Boolean) ?? "";
}

export function createSource(lesson: Mapping): string {
  const document = new Document(null, PARSE_OPTIONS);
  document.contents = createNode(document, lesson) as never;
  return document.toString(FORMAT_OPTIONS);
}

/** Progress is stored by step id, so a new step must not take a deleted step's id. */
export const generateStepId = () => `step-${Math.random().toString(36).slice(2, 8)}`;

export function applyChanges(source: string, changes: Change[]): string {
  return editDocument(source, (document) => {
    for (const [path, value] of changes) {
      if (isShared(document, path)) inlineAliases(document);
      if (value !== undefined) setValue(document, path, value);
      else if (document.hasIn(path)) document.deleteIn(path);
    }
  });
}

export function insertStep(source: string, index: number, step: Mapping): string {
  return editDocument(source, (document) => {
    getSteps(document).items.splice(index, 0, createNode(document, step));
  });
}

export function duplicateStep(source: string, index: number): string {
  return editSteps(source, (steps) => {
    const copy = steps[index].clone() as Node;
    if (isMap(copy)) copy.set("id", generateStepId());
    steps.splice(index + 1, 0, copy);
  });
}

export function moveStep(source: string, index: number, newIndex: number): string {
  return editSteps(source, (steps) => steps.splice(newIndex, 0, ...steps.splice(index, 1)));
}

export function deleteStep(source: string, index: number): string {
  return editSteps(source, (steps) => steps.splice(index, 1));
}

function editDocument(source: string, edit: (document: Document) => void): string {
  const document = parseDocument(source, PARSE_OPTIONS);
  edit(document);
  return document.toString(FORMAT_OPTIONS);
}

const getSteps = (document: Document) => document.get("steps") as YAMLSeq<Node>;

/** An alias must follow its anchor, which a change in the order of steps could break. */
function editSteps(source: string, edit: (steps: Node[]) => void): string {
  return editDocument(source, (document) => {
    inlineAliases(document);
    const steps = getSteps(document);
    // The parser gives the comment above the first step to the list.
    if (steps.commentBefore && !steps.items[0].commentBefore)
      [steps.items[0].commentBefore, steps.commentBefore] = [steps.commentBefore, null];
    edit(steps.items);
  });
}

/** Whether a change at `path` would affect an anchor, an alias or a merge, and so other steps. */
function isShared(document: Document, path: Path): boolean {
  return path.some((_, index) => {
    const node = document.getIn(path.slice(0, index + 1), true);
    let isFound = isAlias(node) || (isNode(node) && Boolean(node.anchor));
    if (isCollection(node) && index === path.length - 1)
      visit(node, {
        Value(_key, child) {
          isFound ||= Boolean(child.anchor);
        },
      });
    return isFound || (isMap(node) && node.items.some(({ key }) => isMergeKey(key)));
  });
}

const isMergeKey = (key: unknown) => isScalar(key) && key.source === "<<";

function inlineAliases(document: Document): void {
  visit(document, {
    Alias(_, alias) {
      const copy = alias.resolve(document)?.clone() as Node;
      return Object.assign(copy, { anchor: undefined, comment: alias.comment });
    },
  });
  visit(document, {
    Value(_, node) {
      node.anchor = undefined;
    },
    Map(_, map) {
      map.anchor = undefined;
      const merges = map.items.filter(({ key }) => isMergeKey(key));
      if (!merges.length) return;
      const merged = Object.entries(map.toJS(document));
      map.items = map.items.filter((pair) => !merges.includes(pair));
      for (const [key, value] of merged)
        if (!map.has(key)) map.set(key, createNode(document, value));
    },
  });
}

function setValue(document: Document, path: Path, value: unknown): void {
  for (let length = 1; length < path.length; length++) {
    const parentPath = path.slice(0, length);
    if (!isCollection(document.getIn(parentPath, true)))
      document.setIn(parentPath, document.createNode(typeof path[length] === "number" ? [] : {}));
  }
  const [oldNode, node] = [document.getIn(path, true), createNode(document, value)];
  if (isNode(oldNode))
    Object.assign(node, { comment: oldNode.comment, commentBefore: oldNode.commentBefore });
  document.setIn(path, node);
}

/** Short collections are written on one line, as in the built-in lessons. */
function createNode(document: Document, value: unknown): Node {
  const node = document.createNode(value, { aliasDuplicateObjects: false });
  visit(node, {
    Scalar(_, scalar) {
      // A block scalar would lose text that is only white space.
      if (/^\s+$/.test(String(scalar.value))) scalar.type = "QUOTE_DOUBLE";
    },
    Collection(_, collection) {
      const values = collection.items.map((item) => (item as { value?: unknown }).value);
      const isFlat = isSeq(collection) ? collection.items.every(isScalar) : values.every(isScalar);
      collection.flow = isFlat && !(isMap(collection) && collection.has(TITLE_KEY));
    },
  });
  return node;
}
