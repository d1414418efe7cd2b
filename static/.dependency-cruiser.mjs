// Import rules for src/, enforced by `npm run check`.
const LAYERS = ["workers", "pages", "features", "components", "api", "lib"];

const rules = [
  ...LAYERS.slice(1).map((layer, index) => ({
    name: `no-upward-import-from-${layer}`,
    from: { path: `^src/${layer}/` },
    to: { path: `^src/(${LAYERS.slice(0, index + 1).join("|")})/` },
  })),
  {
    name: "no-import-between-pages",
    from: { path: "^src/pages/([^/]+)/" },
    to: { path: "^src/pages/", pathNot: "^src/pages/$1/" },
  },
  { name: "no-file-cycle", from: {}, to: { circular: true } },
  {
    name: "no-feature-cycle",
    scope: "folder",
    from: { path: "^src/features/" },
    to: { circular: true },
  },
  {
    name: "no-module-outside-layers",
    from: {},
    to: { path: `^src/(?!(${LAYERS.join("|")})/)` },
  },
];

export default {
  forbidden: rules.map((rule) => ({ ...rule, severity: "error" })),
  // tsPreCompilationDeps includes type-only imports.
  options: { includeOnly: "^src/", tsPreCompilationDeps: true },
};
