/** Opens the table dialog from a button, or for a file dropped anywhere on the page. */
import { signal } from "@preact/signals";
import { lazy } from "../../components/lazy";

/** The dialog's initial source: a file to upload, a table id, or neither. */
export const tableDialogSource = signal<{ file?: File; table?: string } | null>(null);

const TableDialog = lazy(async () => (await import("./TableDialog")).TableDialog);

const hasFiles = (event: DragEvent) => event.dataTransfer?.types.includes("Files");
addEventListener("dragover", (event) => hasFiles(event) && event.preventDefault());
addEventListener("drop", (event) => {
  if (!hasFiles(event)) return;
  event.preventDefault();
  tableDialogSource.value = { file: event.dataTransfer?.files[0] };
});

export function TableDialogHost() {
  const closeDialog = () => {
    tableDialogSource.value = null;
  };
  return (
    tableDialogSource.value && (
      <TableDialog source={tableDialogSource.value} onClose={closeDialog} />
    )
  );
}
