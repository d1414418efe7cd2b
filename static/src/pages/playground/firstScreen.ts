/** On the static site, shows the default network from a recorded frame while Python loads. */
import { batch } from "@preact/signals";
import { api, fetchResource, readBody } from "../../api/client";
import { decodeMessage, type Frame } from "../../api/frames";
import { siteConfig } from "../../api/site/connection";
import { deferCommands } from "../../features/network/commands";
import { applyFrame } from "../../features/network/frameHandlers";
import { catalogue } from "../../features/network/serverState";
import { serializeSettings } from "../../features/network/urlSettings";
import { networkId } from "../../features/network/viewState";

/** Parameters that change neither the network nor the contents of its frame. */
const LAYOUT_PARAMETERS = ["embed", "panels", "controls", "layout", "speed"];

export async function showFirstScreen(startup: Promise<void>): Promise<void> {
  deferCommands(startup);
  const recording = await Promise.all([
    readBody(api.GET("/api/v1/catalogue")),
    fetchResource(siteConfig.firstFrame).then(
      async (response) => decodeMessage(await response.arrayBuffer()) as Frame,
    ),
  ]).catch(() => null); // Without it, the page waits for Python.
  if (!recording || networkId.value || !matchesUrl(recording[1])) return;
  batch(() => {
    catalogue.value = recording[0];
    applyFrame(recording[1]);
  });
}

function matchesUrl({ network }: Frame): boolean {
  const settings = new URLSearchParams(serializeSettings(network));
  const isCompatible = ([name, value]: string[]) =>
    LAYOUT_PARAMETERS.includes(name) || settings.get(name) === value;
  return !location.hash && [...new URLSearchParams(location.search)].every(isCompatible);
}
