const { ApplicationV2, HandlebarsApplicationMixin } = foundry.applications.api;

const MOODS = { calm: "Calm", cross: "Cross" };

class Probe extends HandlebarsApplicationMixin(ApplicationV2) {
  static DEFAULT_OPTIONS = {
    id: "probe",
    classes: ["probe"],
    window: { title: "PROBE.Title", icon: "fa-solid fa-flask" },
    position: { width: 320 },
    actions: {
      count() {
        this.#clicks += 1;
        this.render();
      },
    },
  };

  static PARTS = { body: { template: "modules/probe/probe.hbs" } };

  #clicks = 0;

  async _prepareContext() {
    return {
      name: game.user.name,
      clicks: this.#clicks,
      moods: MOODS,
      mood: game.settings.get("probe", "mood"),
    };
  }
}

const open = () => new Probe().render({ force: true });

/** What this page has heard, in order. */
globalThis.heard = [];

globalThis.askWorker = () => {
  const script = `import "${new URL("worker.mjs", import.meta.url)}";`;
  const worker = new Worker(URL.createObjectURL(new Blob([script], { type: "text/javascript" })), {
    type: "module",
  });
  worker.onmessage = ({ data }) => heard.push(data);
  worker.postMessage("fetch");
};

Hooks.once("init", () => {
  const mood = {
    name: "PROBE.Mood",
    scope: "world",
    config: true,
    type: String,
    default: "calm",
    choices: MOODS,
  };
  game.settings.register("probe", "mood", { ...mood, onChange: (value) => heard.push(value) });
  game.settings.register("probe", "code", { name: "Code", config: true, type: String, default: "" });
  game.settings.registerMenu("probe", "menu", { name: "PROBE.Title", label: "PROBE.Open", type: Probe });
  game.keybindings.register("probe", "open", {
    editable: [{ key: "KeyP", modifiers: ["Shift"] }],
    onDown: open,
  });
  game.socket.on("module.probe", (...args) => heard.push(args));
});

Hooks.on("getSceneControlButtons", ({ tokens }) => {
  tokens.tools.probe = {
    name: "probe",
    order: 9,
    title: "PROBE.Open",
    icon: "fa-solid fa-flask",
    onChange: open,
  };
});
Hooks.on("renderTokenHUD", (hud) => heard.push(hud.document.name));
Hooks.on("renderChatMessageHTML", (_message, html) => html.classList.add("probed"));
Hooks.on("updateCombat", (combat) => heard.push(`round ${combat.round}`));
Hooks.on("updateWorldTime", (time) => heard.push(`time ${time}`));

globalThis.importLate = () => import("./late.mjs");
