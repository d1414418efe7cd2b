import { Ellipsis } from "lucide-preact";
import { useCallback, useState } from "preact/hooks";
import { api, readBody, type Schemas } from "../../api/client";
import { usePolling } from "../../api/usePolling";
import { Canvas } from "../../components/Canvas";
import { IconButton } from "../../components/controls";
import { LoadingIndicator } from "../../components/LoadingIndicator";
import { drawThumbnail, type Thumbnail } from "../../components/thumbnail";
import { ErrorAlert } from "../../components/useAction";
import { formatNumber, formatPercent } from "../../lib/format";
import { t } from "../../lib/i18n";
import { buildClassParams, type ClassSummary } from "./classes";
import { StudentDialog } from "./StudentDialog";

type StudentStatus = Schemas["StudentStatus"];

export function Dashboard({ classSummary }: { classSummary: ClassSummary }) {
  const { code } = classSummary;
  const fetchDashboard = useCallback(
    () => readBody(api.GET("/api/v1/classes/{code}/wall", buildClassParams({ code }))),
    [code],
  );
  const { value: dashboard, errorMessage, refresh } = usePolling(fetchDashboard, 0.7);
  const [selectedStudent, setSelectedStudent] = useState<StudentStatus | null>(null);
  if (!dashboard) return errorMessage ? <ErrorAlert text={errorMessage} /> : <LoadingIndicator />;
  if (!dashboard.seats.length) return <p class="empty-dashboard">{t("dashboard-empty")}</p>;
  const closeDialog = () => {
    setSelectedStudent(null);
    refresh();
  };
  return (
    <>
      <ul
        class={dashboard.seats.length > 24 ? "dashboard condensed" : "dashboard"}
        aria-label={t("dashboard")}
      >
        {dashboard.seats.map((studentStatus) => (
          <li key={studentStatus.id} class={studentStatus.online ? "card online" : "card"}>
            <header>
              <b title={t(studentStatus.online ? "online" : "offline")}>
                <span
                  class="dot"
                  role="img"
                  aria-label={t(studentStatus.online ? "online" : "offline")}
                />
                {studentStatus.name}
              </b>
              <IconButton
                icon={Ellipsis}
                size={16}
                label={t("manage", { name: studentStatus.name })}
                onClick={() => setSelectedStudent(studentStatus)}
              />
            </header>
            {studentStatus.work ? (
              <NetworkPreview
                name={studentStatus.name}
                tile={studentStatus.work}
                points={dashboard.points[studentStatus.work.sketch?.data ?? ""]}
              />
            ) : (
              <span class="secondary-text blank">{t("not-started")}</span>
            )}
          </li>
        ))}
      </ul>
      {selectedStudent && (
        <StudentDialog
          classSummary={classSummary}
          student={selectedStudent}
          onClose={closeDialog}
        />
      )}
    </>
  );
}

function NetworkPreview({
  name,
  tile,
  points,
}: {
  name: string;
  tile: Schemas["NetworkTile"];
  points?: number[][];
}) {
  const { network, sketch: thumbnail, losses, faults, status, widths } = tile;
  const polylinePoints = losses.map(
    (loss, index) => `${(100 * index) / Math.max(1, losses.length - 1)},${100 - loss}`,
  );
  const warningText = status === "diverged" ? t("diverged") : faults[0] && t(`fault-${faults[0]}`);
  return (
    <a
      href={`./?network=${network}`}
      target="_blank"
      rel="noopener"
      title={t("open-student-network", { name })}
    >
      <span class="thumbnail">
        {thumbnail ? (
          <ThumbnailCanvas thumbnail={thumbnail} points={points} />
        ) : (
          <span class="secondary-text">{widths.join("-")}</span>
        )}
        {warningText && <span class="warning-badge truncate">{warningText}</span>}
      </span>
      <svg viewBox="0 -6 100 112" preserveAspectRatio="none" aria-hidden="true">
        <polyline points={polylinePoints.join(" ")} />
      </svg>
      <span class="tile-metrics">
        <span title={t("loss")}>{formatNumber(tile.train_loss, 2)}</span>
        <b title={t("measure-accuracy")}>
          {tile.test_accuracy === null ? "" : formatPercent(tile.test_accuracy)}
        </b>
      </span>
      <span class="secondary-text truncate">
        {status === "playing" && "▶ "}
        {t("at-epoch", { epoch: tile.epoch })}
      </span>
    </a>
  );
}

function ThumbnailCanvas({ thumbnail, points }: { thumbnail: Thumbnail; points?: number[][] }) {
  return (
    <Canvas aria-hidden draw={(context, size) => drawThumbnail(context, size, thumbnail, points)} />
  );
}
