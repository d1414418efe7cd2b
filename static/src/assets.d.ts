/** True in the static site, whose application runs in a Web Worker. build.mjs defines it. */
declare const IS_SITE: boolean;
/** Relative to the page. build.mjs defines it. */
declare const KATEX_STYLES_URL: string;

/** The default export exists only for an import `with { type: "text" }`. */
declare module "*.css" {
  const text: string;
  export default text;
}

declare module "*.ftl" {
  const text: string;
  export default text;
}

declare module "*.svg" {
  const path: string;
  export default path;
}

declare module "swagger-ui-dist/swagger-ui-es-bundle.js" {
  import type { SwaggerUIBundle } from "swagger-ui-dist";

  const start: typeof SwaggerUIBundle;
  export default start;
}

declare module "*.woff2" {
  const url: string;
  export default url;
}
