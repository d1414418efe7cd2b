import type { ComponentChildren } from "preact";
import { lazy } from "../../components/lazy";
import type { LessonPanelProps } from "./lessonContext";
import { isStepPreview, lessonStep } from "./lessonContext";

const LessonPanel = lazy(async () => (await import("./LessonPanel")).LessonPanel);

/** Adds the lesson panel if the URL names a lesson step. */
export function LessonLayout({
  children,
  ...panelProps
}: Omit<LessonPanelProps, "stepId"> & { children: ComponentChildren }) {
  if (isStepPreview) return <div class="in-lesson preview">{children}</div>;
  if (!lessonStep) return children;
  return (
    <div class="in-lesson">
      <LessonPanel stepId={lessonStep} {...panelProps} />
      {children}
    </div>
  );
}
