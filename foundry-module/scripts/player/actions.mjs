/** What a player's buttons, shortcuts and macros call. The code behind each is downloaded at its first use. */

/** @type {typeof import("./mug.mjs").mug} */
export const mug = async (options) => (await import("./mug.mjs")).mug(options);

/** @type {typeof import("./robbery/search.mjs").search} */
export const search = async (options) => (await import("./robbery/search.mjs")).search(options);

/** @type {typeof import("./robbery/search.mjs").rob} */
export const rob = async (options) => (await import("./robbery/search.mjs")).rob(options);

/** @type {typeof import("./tie.mjs").requestTie} */
export const tie = async (thief, onCard) => (await import("./tie.mjs")).requestTie(thief, onCard);

/** Open the window "How mugging works". */
export const openGuide = async () => (await import("./guide-window.mjs")).guideWindow.show();
