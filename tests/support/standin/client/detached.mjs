/** v14 can move a window, or the chat log, into a browser window of its own. No module is told of it here. */

import { instances } from "./application.mjs";
import { listenForKeys } from "./keyboard.mjs";
import { strict, unmodelled } from "./strict.mjs";
import { world } from "./wire.mjs";

/** Move an open window, or with the id `chat` the chat log. The styles are copied as they are at this moment. */
export async function detach(id) {
  if (world.profile.generation < 14) unmodelled("A detached window before v14");
  if (id === "chat") {
    const element = document.getElementById(id);
    instances.set(id, strict("ChatLog", { element, close() {} }));
  }
  const host = open("", "", `popup,width=${innerWidth},height=${innerHeight}`);
  const page = host.document;
  page.write("<!doctype html>");
  page.close();
  page.body.className = document.body.className;
  const styles = [...document.querySelectorAll("style, link[rel=stylesheet]")].map((each) =>
    each.cloneNode(true),
  );
  const loads = styles.map((style) => new Promise((done) => style.addEventListener("load", done)));
  page.head.append(...styles);
  await Promise.all(loads);
  page.body.append(instances.get(id).element);
  listenForKeys(host);
}
