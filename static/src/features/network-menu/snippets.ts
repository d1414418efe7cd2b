/** Code snippets that recreate a network through the REST API. */
import { serverUrl, token } from "../../api/client";

const networksUrl = `${serverUrl}api/v1/networks`;
/** Elsewhere, null is the same as leaving the field out. */
const NULLABLE_KEYS = ["batch_size", "labels"];

/** One field per line. JSON strings are valid Python strings, so they are left unchanged. */
function formatLiteral(body: object, indent: string, nullLiteral = "null"): string {
  const omitUnset = (key: string, value: unknown) =>
    value === null && !NULLABLE_KEYS.includes(key) ? undefined : value;
  const fields = Object.entries(body)
    .filter(([, value]) => value !== null)
    .map(([key, value]) => {
      const text = JSON.stringify(value, omitUnset).replace(
        /"(?:[^"\\]|\\.)*"|[,:]|null/g,
        (token) => (token === "null" ? nullLiteral : token.length === 1 ? `${token} ` : token),
      );
      return `${indent}"${key}": ${text}`;
    });
  return `{\n${fields.join(",\n")}\n}`;
}

export function buildCurlSnippet(body: object): string {
  const auth = token.value ? ' -H "Authorization: Bearer $TOKEN"' : "";
  return `curl ${networksUrl}${auth} \\
  -H 'Content-Type: application/json' --data-binary @- <<'JSON'
${formatLiteral(body, "  ")}
JSON
`;
}

export function buildPythonSnippet(body: object): string {
  const auth = token.value ? `, headers={"Authorization": f"Bearer {os.environ['TOKEN']}"}` : "";
  return `${token.value ? "import os\n" : ""}import httpx

body = ${formatLiteral(body, "    ", "None")}

api = httpx.Client(base_url="${serverUrl}api/v1", timeout=60${auth})
network = api.post("/networks", json=body).raise_for_status().json()
path = f"/networks/{network['id']}"
print(api.post(f"{path}/step", json={"epochs": 100}).json()["train_loss"])
print(api.get(f"{path}/deltas").json())
`;
}
