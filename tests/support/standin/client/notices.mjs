/** Draws a notification. */

import { cleanHTML, element } from "./utils.mjs";

const NOTIFICATION_MS = 5000;

export function showNotice(type, html, { cleaning, permanent }) {
  const innerHTML = cleaning ? cleanHTML(html) : html;
  const item = element("li", { className: `notification ${type}`, innerHTML });
  document.getElementById("notifications").append(item);
  if (!permanent) setTimeout(() => item.remove(), NOTIFICATION_MS);
  return { text: item.textContent, html: item.innerHTML, remove: () => item.remove() };
}
