import { useEffect, useState } from "preact/hooks";
import { api, readBody, type Schemas } from "../../api/client";
import { CopyableText } from "../../components/CopyableText";
import { t } from "../../lib/i18n";
import { showError } from "../network/commands";
import { type NetworkSettings, settings } from "../network/serverState";
import { viewedStep } from "../network/viewState";
import { buildCurlSnippet, buildPythonSnippet } from "./snippets";

const SNIPPET_BUILDERS = { curl: buildCurlSnippet, Python: buildPythonSnippet };
const MAX_WEIGHTS = 20_000;

async function buildNetworkSpec(
  networkSettings: NetworkSettings,
  withWeights: boolean,
): Promise<Schemas["NetworkSpec-Input"]> {
  const { layers, loss, training, init, init_scale, seed, dtype } = networkSettings;
  const requestOptions = {
    params: { path: { id: networkSettings.id }, query: { step: viewedStep.value } },
  };
  let data: Schemas["NetworkSpec-Input"]["data"] | null =
    networkSettings.data.generated ?? networkSettings.data.bundled ?? networkSettings.data.table;
  if (!data) {
    const samples = await readBody(api.GET("/api/v1/networks/{id}/data", requestOptions));
    data = samples.drawn ?? samples.train;
  }
  const weights = withWeights
    ? await readBody(api.GET("/api/v1/networks/{id}/weights", requestOptions))
    : {};
  return { data, layers, loss, training, init, init_scale, seed, dtype, ...weights };
}

export function CodeExport({ snippetKind }: { snippetKind: keyof typeof SNIPPET_BUILDERS }) {
  const networkSettings = settings.value;
  // Inline data usually comes with explicit weights, which the seed would not reproduce.
  const canIncludeWeights = networkSettings.parameters <= MAX_WEIGHTS;
  const [withWeights, setWithWeights] = useState(
    canIncludeWeights && networkSettings.data.kind === "given",
  );
  const [body, setBody] = useState<object | null>(null);
  useEffect(() => {
    buildNetworkSpec(networkSettings, withWeights).then(setBody, showError);
  }, [networkSettings, withWeights]);

  return (
    <CopyableText
      text={body ? SNIPPET_BUILDERS[snippetKind](body) : ""}
      label={snippetKind}
      rows={18}
    >
      <label class="check">
        <input
          type="checkbox"
          checked={withWeights}
          disabled={!canIncludeWeights}
          onChange={(event) => setWithWeights(event.currentTarget.checked)}
        />
        {t("with-weights")}
      </label>
    </CopyableText>
  );
}
