import { defineConfig } from "vitest/config";

export default defineConfig({
  define: { IS_SITE: "false" },
  plugins: [
    {
      // The equivalent of the "text" loader in build.mjs.
      name: "fluent-as-text",
      transform: (source, path) =>
        path.endsWith(".ftl") ? `export default ${JSON.stringify(source)};` : null,
    },
  ],
  test: { include: ["tests/*.test.ts"], environment: "happy-dom", pool: "vmThreads" },
});
