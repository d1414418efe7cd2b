import { useEffect, useState } from "preact/hooks";
import { api, readBody, type Schemas } from "../../api/client";
import { Field } from "../../components/controls";
import { LoadingIndicator } from "../../components/LoadingIndicator";
import { useAction } from "../../components/useAction";
import { t } from "../../lib/i18n";
import { EXERCISE_KINDS } from "../exercises/ExerciseSheet";
import { buildClassParams } from "./classes";
import { type Terms, TermsForm } from "./TermsForm";

const CONTENTS = ["lesson", "exercise", "challenge"] as const;

interface Task {
  content: (typeof CONTENTS)[number];
  id: string;
  title: string;
}

interface Props {
  code: string;
  sentItems: Schemas["SentItem"][];
  onClose: () => void;
}

export function AssignmentForm({ code, sentItems, onClose }: Props) {
  const { runAction, isPending, errorAlert } = useAction();
  const [lessons, setLessons] = useState<Schemas["LessonListItem"][] | null>(null);
  const [taskKey, setTaskKey] = useState("");
  const [typedTitle, setTypedTitle] = useState<string | null>(null);
  useEffect(
    () => void runAction(() => readBody(api.GET("/api/v1/lessons")).then(setLessons)),
    [runAction],
  );
  if (!lessons) return isPending ? <LoadingIndicator /> : errorAlert;

  const isAssigned = (id: string) =>
    sentItems.some(({ kind, target }) => kind === "assignment" && target === id);
  const tasks: Task[] = [
    ...lessons.map(({ id, title }) => ({ content: "lesson" as const, id, title })),
    ...EXERCISE_KINDS.map((id) => ({
      content: "exercise" as const,
      id,
      title: t(`exercise-${id}`),
    })),
    ...sentItems
      .filter(({ kind, target }) => kind === "challenge" && !isAssigned(target))
      .map(({ target, title }) => ({ content: "challenge" as const, id: target, title })),
  ];
  const getKey = ({ content, id }: Task) => `${content}/${id}`;
  const task = tasks.find((option) => getKey(option) === taskKey) ?? tasks[0];
  const createAssignment = (terms: Terms, { title }: Record<string, string>) =>
    api
      .POST("/api/v1/classes/{code}/assignments", {
        ...buildClassParams({ code }),
        body: { ...terms, title, [task.content]: task.id },
      })
      .then(onClose);
  return (
    <>
      <TermsForm
        submitLabel={t("assign")}
        defaultLimitText={t(task.content === "challenge" ? "limit-of-challenge" : "no-limit")}
        onSave={createAssignment}
        onCancel={onClose}
      >
        <Field label={t("assignment-task")}>
          <select value={getKey(task)} onChange={(event) => setTaskKey(event.currentTarget.value)}>
            {CONTENTS.filter((content) => tasks.some((option) => option.content === content)).map(
              (content) => (
                <optgroup key={content} label={t(`content-${content}`)}>
                  {tasks
                    .filter((option) => option.content === content)
                    .map((option) => (
                      <option key={option.id} value={getKey(option)}>
                        {option.title}
                      </option>
                    ))}
                </optgroup>
              ),
            )}
          </select>
        </Field>
        <Field label={t("title-field")}>
          <input
            class="text"
            name="title"
            required
            maxLength={100}
            value={typedTitle ?? task.title}
            onInput={(event) => setTypedTitle(event.currentTarget.value)}
          />
        </Field>
      </TermsForm>
      <p class="secondary-text">
        {t(`marking-${task.content}`)} {t("marking-late")}
      </p>
    </>
  );
}
