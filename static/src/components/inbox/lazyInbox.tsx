/** The inbox's parts for any page. Only a student's browser fetches their code. */
import { useEffect } from "preact/hooks";
import { currentUser, inboxChangeCount } from "../../api/currentUser";
import { lazy } from "../lazy";
import type { BannerProps } from "./AssignmentStatus";

const Alert = lazy(async () => (await import("./InboxAlert")).InboxAlert);
const Banners = lazy(async () => (await import("./AssignmentStatus")).AssignmentBanners);

const isStudent = () => !IS_SITE && currentUser.value?.role === "student";

export const InboxAlert = () => (isStudent() ? <Alert /> : null);

export function AssignmentBanners(props: BannerProps) {
  useEffect(() => {
    if (props.isDone) inboxChangeCount.value++;
  }, [props.isDone]);
  return isStudent() ? <Banners {...props} /> : null;
}
