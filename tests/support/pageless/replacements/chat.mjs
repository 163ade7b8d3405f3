/** No chat log is drawn. */

export function follow() {}
