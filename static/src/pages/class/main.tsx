import "../../components/base.css";
import "../../components/controls.css";
import "./class.css";
import "./coursework.css";
import "../../features/classroom/leaderboard.css";
import { render } from "preact";
import { ApiError, token } from "../../api/client";
import { currentUser, loadCurrentUser } from "../../api/currentUser";
import { Header } from "../../components/Header";
import { ClosedClassNotice } from "../../features/auth/ClosedClassNotice";
import { JoinForm } from "../../features/auth/JoinForm";
import "../../features/classroom/messages";
import { initializePage } from "../../components/page";
import { SwitchAccountPrompt } from "../../features/auth/SwitchAccountPrompt";
import { fetchIdentity, resolveLinkedToken } from "../../features/auth/signIn";
import { LinkCards } from "../../features/classroom/LinkCards";
import { StudentHome } from "../../features/classroom/StudentHome";
import { TeacherHome } from "../../features/classroom/TeacherHome";

const root = initializePage("class-title");

// If the server is unreachable, the token stays in the URL for a reload.
const linkedToken = await resolveLinkedToken().catch(() => null);
const loadError = await loadCurrentUser().catch((error: ApiError) => error);
const isSignedOut = loadError instanceof ApiError && loadError.status === 401;
const identity =
  isSignedOut && token.value
    ? await fetchIdentity(token.value).catch(() => null)
    : currentUser.value;
const query = new URLSearchParams(location.search);
const [code, cardsCode] = [query.get("code"), query.get("cards")];

function ClassPage() {
  const user = currentUser.value;
  if (identity && linkedToken)
    return <SwitchAccountPrompt currentIdentity={identity} linkedToken={linkedToken} />;
  if (identity === "closed" && code === null) return <ClosedClassNotice />;
  if (user?.role === "teacher")
    return cardsCode ? <LinkCards code={cardsCode} /> : <TeacherHome user={user} />;
  if (user && (!code || code === user.class_code)) return <StudentHome user={user} />;
  const errorMessage =
    loadError instanceof ApiError && !isSignedOut ? loadError.message : undefined;
  return <JoinForm code={code ?? ""} identity={identity} errorMessage={errorMessage} />;
}

// Reload when another tab changes the token, because `identity` is then stale.
addEventListener("storage", ({ key }) => key === "glassnet.token" && location.reload());

render(
  <>
    <Header page="class" />
    <ClassPage />
  </>,
  root,
);
