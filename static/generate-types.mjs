// Writes the TypeScript types of the REST API and of the socket's messages.
import { writeFile } from "node:fs/promises";
import generateTypes, { astToString } from "openapi-typescript";
import ts from "typescript";

// The schema describes each binary field as a string whose `format` names its decoded type.
const TYPED_ARRAY_FORMATS = ["Float32Array", "Float64Array", "Uint32Array", "Uint8Array"];

const nodes = await generateTypes(new URL("generated/openapi.json", import.meta.url), {
  defaultNonNullable: false,
  transform: ({ format }) =>
    TYPED_ARRAY_FORMATS.includes(format) ? ts.factory.createTypeReferenceNode(format) : undefined,
});
await writeFile(new URL("generated/api.d.ts", import.meta.url), astToString(nodes));
