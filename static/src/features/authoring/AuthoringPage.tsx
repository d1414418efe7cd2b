import "./setup";
import { LessonEditor } from "./LessonEditor";
import { LessonFileList } from "./LessonFileList";

export function AuthoringPage({ fileName }: { fileName: string }) {
  return fileName ? <LessonEditor /> : <LessonFileList />;
}
