import "../../components/base.css";
import "../../components/controls.css";
import "../../features/lessons/lesson-panel.css";
import "./lessons.css";
import { render } from "preact";
import { Header } from "../../components/Header";
import { lazy } from "../../components/lazy";
import { ExerciseForm } from "../../features/exercises/ExerciseForm";
import { LessonIndex } from "./LessonIndex";
import "../../features/lessons/messages";
import { initializePage } from "../../components/page";
import { Worksheets } from "../../features/exercises/Worksheets";

const LessonEditor = lazy(
  async () => (await import("../../features/authoring/AuthoringPage")).AuthoringPage,
);

const query = new URLSearchParams(location.search);
const exercise = query.get("exercise");

const root = initializePage("lessons-title");
render(
  <>
    <Header page="lessons" />
    {exercise ? (
      <ExerciseForm exerciseId={exercise} />
    ) : !IS_SITE && query.has("edit") ? (
      <LessonEditor fileName={query.get("edit") ?? ""} />
    ) : query.has("worksheets") ? (
      <Worksheets />
    ) : (
      <LessonIndex />
    )}
  </>,
  root,
);
