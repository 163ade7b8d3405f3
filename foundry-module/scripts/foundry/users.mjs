/** Which users own an actor, and which user wrote a document. */

/**
 * @param {Actor | null | undefined} actor
 * @returns {User.Stored[]} The players who own it.
 */
export function playersOf(actor) {
  return game.users.filter((user) => !user.isGM && Boolean(actor?.testUserPermission(user, "OWNER")));
}

/** @param {Actor | null | undefined} actor */
export const playerIdsOf = (actor) => playersOf(actor).map(({ id }) => id);

/**
 * Who last wrote a document. The server records this, so unlike the author it cannot be faked.
 * @param {{_stats: {lastModifiedBy?: string | null}}} document
 * @returns {User.Stored | undefined}
 */
export function lastWriter(document) {
  return game.users.get(document._stats.lastModifiedBy ?? "");
}

/** @param {ChatMessage} message */
export function isByGm(message) {
  return Boolean(message.author?.isGM) && lastWriter(message)?.isGM !== false;
}
