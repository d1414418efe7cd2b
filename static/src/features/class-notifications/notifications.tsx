/** What a student's playground does for its class: notifications, challenges and handed-out tables. */
import { signal } from "@preact/signals";
import { Trophy } from "lucide-preact";
import { currentUser, inboxChangeCount, loadCurrentUser } from "../../api/currentUser";
import type { NotificationMessage } from "../../api/frames";
import { loadInput, saveInput } from "../../api/userStorage";
import { lazy } from "../../components/lazy";
import { t } from "../../lib/i18n";
import { notice } from "../network/viewState";
import { tableDialogSource } from "../tables/TableDialogHost";

const CHALLENGE_KEY = "challenge";

const isEntryDialogOpen = signal(false);
const selectedChallengeId = signal<string | null>(null);
const ChallengeEntryDialog = lazy(
  async () => (await import("./ChallengeEntryDialog")).ChallengeEntryDialog,
);

export function handleNotification({ event }: NotificationMessage): void {
  if (event === "paused") notice.value = t("teacher-paused");
  if (event !== "inbox") return;
  inboxChangeCount.value++;
  loadCurrentUser().catch(() => {}); // For the newest challenge. The inbox reports a failure.
}

/** Opens the challenge or the table that a link from the inbox names. */
export function openLinkedItem(query: URLSearchParams): void {
  const [challenge, table] = [query.get("challenge"), query.get("open_table")];
  if (table) tableDialogSource.value = { table };
  selectChallenge(challenge ?? loadInput<string>(CHALLENGE_KEY));
  isEntryDialogOpen.value = challenge !== null;
}

function selectChallenge(id: string | null): void {
  selectedChallengeId.value = id;
  saveInput(CHALLENGE_KEY, id);
}

export function ChallengeButton() {
  if (!currentUser.value?.challenge) return null;
  const setOpen = (isOpen: boolean) => () => {
    isEntryDialogOpen.value = isOpen;
  };
  return (
    <>
      <button type="button" class="primary" onClick={setOpen(true)}>
        <Trophy size={15} aria-hidden />
        {t("challenge")}
      </button>
      {isEntryDialogOpen.value && (
        <ChallengeEntryDialog
          selectedId={selectedChallengeId.value}
          onSelect={selectChallenge}
          onClose={setOpen(false)}
        />
      )}
    </>
  );
}
