/**
 * Keeps one whole build of the site, and serves it with no network.
 * The build puts `self.build` above this: an id, and the hash of each file.
 */

/** @type {any} The type checker knows only a window's globals. */
const worker = self;

/** @type {{id: string, files: Record<string, string>}} */
const build = worker.build;

const PAGE = "index.html";
const SCOPE = worker.registration.scope;
const PREFIX = `mugging-table ${SCOPE} `;

/** Fails unless every file is this build's, so a half-finished upload never replaces a working copy. */
async function install() {
  const requests = Object.entries(build.files).map(
    // Some hosts add their own scripts to HTML, so the page's own hash is not checked.
    ([name, hash]) => new Request(name, { cache: "no-cache", integrity: name === PAGE ? "" : hash }),
  );
  await (await caches.open(PREFIX + build.id)).addAll(requests);
  await worker.skipWaiting();
}

async function activate() {
  const older = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== PREFIX + build.id);
  await Promise.all(older.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/**
 * @param {string} name
 * @param {Request} request
 */
async function answer(name, request) {
  const kept = await caches.match(name, { cacheName: PREFIX + build.id, ignoreVary: true });
  // A copy, because a host may redirect index.html, and a redirected response cannot open a page.
  return kept ? new Response(kept.body, kept) : fetch(request);
}

worker.addEventListener("install", (/** @type {any} */ event) => event.waitUntil(install()));
worker.addEventListener("activate", (/** @type {any} */ event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (/** @type {any} */ event) => {
  const [url] = event.request.url.split(/[?#]/);
  const name = url.slice(SCOPE.length) || PAGE;
  if (event.request.method === "GET" && url.startsWith(SCOPE) && Object.hasOwn(build.files, name)) {
    event.respondWith(answer(name, event.request));
  }
});
