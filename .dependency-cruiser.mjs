// The layers of the JavaScript, top first. A file may import only from its own layer and from those below.

const GM = "scripts/gm/";
const LAYERS = [
  "scripts/mugging.mjs",
  `${GM}index.mjs`,
  `${GM}self-check/`,
  `${GM}rule-editor.mjs`,
  `${GM}(introductions|menu|settings-windows).mjs`,
  `${GM}roster/`,
  `${GM}(sleepers/|approval/(prompt|queue-view))`,
  `${GM}(work|this-tab).mjs`,
  `${GM}approval/(?!prompt|queue-view)`,
  `${GM}jobs/`,
  `${GM}(context|map).mjs`,
  `${GM}ledger/`,
  `${GM}world/`,
  `${GM}tab/`,
  "scripts/controls.mjs",
  "scripts/(chat|player)/",
  "scripts/model/",
  "scripts/(settings.mjs|types.d.ts)",
  "scripts/foundry/",
  "shared/",
];

const PAGE_LAYERS = ["main.mjs", "files/", "odds/", "play/", "form/", "base/", "state/"].map(
  (layer) => `offline-page/scripts/${layer}`,
);

const within = (...paths) => ({ path: paths.map((path) => `^foundry-module/${path}`) });
const forbid = (name, from, to) => ({ name, severity: "error", from, to });

export default {
  forbidden: [
    forbid("no-circles", {}, { circular: true }),
    ...[LAYERS, PAGE_LAYERS].flatMap((layers) =>
      layers
        .slice(1)
        .map((layer, above) =>
          forbid("imports-point-down", within(layer), within(...layers.slice(0, above + 1))),
        ),
    ),
    forbid("work-needs-no-window", within(`${GM}work.mjs`), {
      ...within("scripts/foundry/window.mjs", `${GM}(this-tab|map).mjs`),
      reachable: true,
    }),
    forbid("page-uses-only-shared", within("offline-page/"), within("scripts/")),
    forbid("only-the-page-uses-the-page", within("scripts/", "shared/"), within("offline-page/")),
  ],
  options: { parser: "tsc", tsPreCompilationDeps: true, detectJSDocImports: true, exclude: "protocol" },
};
