/** The connection to the server, and what the server said on arrival. */

const socket = new WebSocket(new URL(`socket${location.search}`, location.href.replace("http", "ws")));
const arrival = Promise.withResolvers();
const requests = new Map();
const backlog = [];
let lastId = 0;
let handle = (frame) => backlog.push(frame);

socket.addEventListener("message", ({ data }) => {
  const frame = JSON.parse(data);
  if (frame.kind === "welcome") arrival.resolve(frame);
  else if (frame.kind === "reply") answer(frame.id, frame.value, frame.error);
  else handle(frame);
});

function answer(id, value, error) {
  const pending = requests.get(id);
  requests.delete(id);
  if (error) pending?.reject(new Error(error));
  else pending?.resolve(value);
}

export const query = new URLSearchParams(location.search);
export const world = await arrival.promise;

/** While the game's socket is down, its frames wait here, as socket.io's do. */
let unsent = null;

export function send(frame) {
  if (unsent && ["write", "emit"].includes(frame.kind)) unsent.push(frame);
  else socket.send(JSON.stringify(frame));
}

export function setConnected(connected) {
  const waiting = unsent ?? [];
  unsent = connected ? null : waiting;
  if (connected) waiting.forEach(send);
}

/** Send a frame and wait for its reply. A write's reply is what handling its event gives. */
export function request(frame) {
  const pending = Promise.withResolvers();
  requests.set(++lastId, pending);
  send({ ...frame, id: lastId });
  return pending.promise;
}

/** Start handling game traffic, by kind of frame, beginning with what came while the page loaded. */
export function listen(handlers) {
  handle = (frame) => answer(frame.id, handlers[frame.kind](frame));
  for (const frame of backlog.splice(0)) handle(frame);
}
