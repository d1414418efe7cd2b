import { useLayoutEffect } from "preact/hooks";
import { isGuest } from "../../api/currentUser";
import { isConnected } from "../../api/socket";
import { Header } from "../../components/Header";
import { isKeyListOpen } from "../../components/help/triggers";
import { LoadingIndicator } from "../../components/LoadingIndicator";
import { lazy } from "../../components/lazy";
import { ChallengeButton } from "../../features/class-notifications/notifications";
import { BasicDataPanel, DataPanel } from "../../features/controls/DataPanel";
import { PlaybackControls } from "../../features/controls/PlaybackControls";
import { TrainingSettings } from "../../features/controls/TrainingSettings";
import { NetworkPanel } from "../../features/diagram/NetworkPanel";
import {
  hasLayoutChoice,
  isBasic,
  isControlVisible,
  isPanelVisible,
  maximizedPanel,
} from "../../features/layout/visibility";
import { LessonLayout } from "../../features/lessons/LessonLayout";
import { lessonStep } from "../../features/lessons/lessonContext";
import { MicroscopeDrawer } from "../../features/microscope/MicroscopeDrawer";
import { isReady, network, settings } from "../../features/network/serverState";
import { notice, viewedStep } from "../../features/network/viewState";
import { NetworkMenu } from "../../features/network-menu/NetworkMenu";
import { NotationControl } from "../../features/network-menu/NotationControl";
import { LossPanel } from "../../features/output/LossPanel";
import { OutputPanel } from "../../features/output/OutputPanel";
import { SweepDialogHost } from "../../features/sweeps/SweepButton";
import { TableDialogHost } from "../../features/tables/TableDialogHost";
import { isEmbedded } from "../../lib/history";
import { t } from "../../lib/i18n";
import { isPresenting } from "../../lib/presenting";
import { Introduction } from "./Introduction";
import type { LayoutProps } from "./layoutProps";
import { Notices } from "./Notices";

const CompactLayout = lazy(async () => (await import("./CompactLayout")).CompactLayout);

const PresentLayout = lazy<LayoutProps>(() =>
  import("./PresentLayout").then(
    (module) => module.PresentLayout,
    () => PresentLayoutFallback,
  ),
);
const KeyListDialog = lazy(
  async () => (await import("../../components/help/KeyListDialog")).KeyListDialog,
);

/** Returns to the previous layout if the projector's chunk failed to load. */
function PresentLayoutFallback() {
  useLayoutEffect(() => {
    isPresenting.value = false;
    notice.value = t("present-load-failed");
  }, []);
  return null;
}

function buildLessonAttempt() {
  // Read `network`, so that each change rechecks the goal.
  if (isReady.value) void network.value;
  return { step: viewedStep.value };
}

export function PlaygroundPage() {
  const isCompact = (isEmbedded && !lessonStep) || isGuest.value;
  const isPresented = isPresenting.value && !isCompact;
  const Layout = isCompact ? CompactLayout : isPresented ? PresentLayout : FullLayout;
  const layoutClass = isCompact
    ? "compact-layout"
    : isPresented
      ? "present-layout"
      : isBasic.value
        ? "playground basic"
        : "playground";
  return (
    <>
      {!isPresented && (
        <Header
          page={lessonStep ? "lessons" : "playground"}
          canPresent={!isCompact && !isBasic.value}
          isMinimal={isBasic.value}
        >
          {isReady.value && <NetworkMenu />}
        </Header>
      )}
      <LessonLayout buildAttempt={buildLessonAttempt} isRestartable>
        <main
          class={layoutClass}
          data-maximized={isControlVisible() ? maximizedPanel.value : null}
          aria-busy={!isReady.value}
        >
          {!isReady.value && isConnected.value && !notice.value && <LoadingIndicator />}
          <Layout
            controls={
              <>
                <PlaybackControls />
                {isBasic.value && <Introduction />}
                <TrainingSettings />
                <TableDialogHost />
                <SweepDialogHost />
              </>
            }
            notation={isControlVisible("notation") && <NotationControl />}
            data={isPanelVisible("data") && (isBasic.value ? <BasicDataPanel /> : <DataPanel />)}
            network={isPanelVisible("network") && <NetworkPanel />}
            output={isPanelVisible("output") && <OutputPanel />}
            loss={isPanelVisible("loss") && <LossPanel />}
            microscope={isPanelVisible("microscope") && <MicroscopeDrawer />}
          />
          <Notices />
          {isKeyListOpen.value && <KeyListDialog />}
        </main>
      </LessonLayout>
    </>
  );
}

function FullLayout({ controls, data, network, output, loss, microscope }: LayoutProps) {
  if (!isReady.value) return null;
  // A single sample has no map, so in a lesson the equations use its space.
  const isSingleSample = !hasLayoutChoice.value && settings.value.data.train_samples === 1;
  return (
    <>
      {controls}
      {hasLayoutChoice.value && (
        <div class="challenge-row">
          <ChallengeButton />
        </div>
      )}
      {data}
      {network}
      {microscope}
      <div
        class="results"
        hidden={!(output || loss) || (isSingleSample && Boolean(network || microscope))}
      >
        {output}
        {loss}
      </div>
    </>
  );
}
