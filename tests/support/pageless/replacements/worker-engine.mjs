/** The Worker's place is taken by the core in the test's own process. */

import { Channel } from "/modules/mugging/shared/engine/channel.mjs";
import { ChannelEngine } from "/modules/mugging/shared/engine/channel-engine.mjs";
import { EngineError } from "/modules/mugging/shared/engine/errors.mjs";
import { ask } from "../browser.mjs";

function launch() {
  const receive = (reply) =>
    reply.failure
      ? channel.close(new EngineError(reply.failure, { reason: reply.reason }))
      : channel.receive(JSON.parse(reply));
  const channel = new Channel({
    send: (text) => ask("call", text, receive),
    close() {},
    timeout: 60_000,
    timeoutError: () => new EngineError("worker_hung", { seconds: "60" }),
  });
  ask("launch", null, receive);
  return { channel, ready: channel.nextReply() };
}

export class WorkerEngine extends ChannelEngine {
  constructor() {
    super(launch);
  }
}
