/** Uploads, chooses and deletes the lessons' images. */
import { Trash2, Upload } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { api, readBody, type Schemas, uploadFile } from "../../api/client";
import { ConfirmButton } from "../../components/ConfirmButton";
import { Dialog } from "../../components/Dialog";
import { FileButton } from "../../components/FileButton";
import { LoadingIndicator } from "../../components/LoadingIndicator";
import { useAction } from "../../components/useAction";
import { t } from "../../lib/i18n";
import { evictImage, loadImageUrl } from "../lessons/images";
import { listDrafts } from "./drafts";
import { format, imageRevision } from "./editorState";

type LessonImage = Schemas["LessonImage"];

export function ImageDialog(props: { onSelect: (name: string) => void; onClose: () => void }) {
  const [images, setImages] = useState<LessonImage[]>([]);
  const { runAction, isPending, errorAlert } = useAction();
  const maxBytes = format.value?.max_image_bytes ?? 0;
  const limit = maxBytes / 2 ** 20;
  const loadImages = async () => setImages(await readBody(api.GET("/api/v1/lesson-images")));
  useEffect(() => void runAction(loadImages), []);

  async function uploadImage(file: File) {
    if (file.size > maxBytes) throw new Error(t("editor-image-size", { name: file.name, limit }));
    const { name } = await uploadFile<LessonImage>("api/v1/lesson-images", file, () => {});
    imageRevision.value++;
    props.onSelect(name);
  }
  async function deleteImage(name: string) {
    await api.DELETE("/api/v1/lesson-images/{name}", { params: { path: { name } } });
    evictImage(name);
    imageRevision.value++;
    await loadImages();
  }
  const draftSources = Object.values(listDrafts()).map(({ source }) => source);
  return (
    <Dialog title={t("editor-image")} onClose={props.onClose}>
      <div class="row toolbar">
        <FileButton
          primary
          accept=".png,.jpg,.jpeg,.gif,.webp,.svg"
          onSelect={(file) => runAction(() => uploadImage(file))}
        >
          <Upload size={15} aria-hidden />
          {t("editor-upload")}
        </FileButton>
        <span class="secondary-text">{t("editor-image-limits", { limit })}</span>
      </div>
      {errorAlert}
      {isPending && <LoadingIndicator />}
      <ul class="image-choices" hidden={!images.length}>
        {images.map(({ name, is_used }) => (
          <li key={name}>
            <button type="button" onClick={() => props.onSelect(name)}>
              <Thumbnail name={name} />
              {name}
            </button>
            {!is_used && !draftSources.some((source) => source.includes(name)) && (
              <ConfirmButton
                icon={Trash2}
                label={t("delete")}
                warning={t("delete-permanently")}
                onConfirm={() => runAction(() => deleteImage(name))}
              />
            )}
          </li>
        ))}
      </ul>
    </Dialog>
  );
}

function Thumbnail({ name }: { name: string }) {
  const [url, setUrl] = useState<string>();
  useEffect(() => void loadImageUrl(name).then(setUrl, () => {}), [name]);
  return <img src={url} alt="" />;
}
