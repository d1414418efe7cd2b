import { ApiError, type Schemas, uploadFile } from "../../api/client";
import { t } from "../../lib/i18n";
import { catalogue } from "../network/serverState";

export type Table = Schemas["TableSummary"];

export async function uploadTable(
  file: File,
  onProgress: (fraction: number) => void,
): Promise<Table> {
  const limit = catalogue.value.limits.file_bytes;
  if (file.size > limit) throw new ApiError(413, t("file-too-large", { limit: limit / 2 ** 20 }));
  return uploadFile("api/v1/tables", file, onProgress);
}
