import assert from "node:assert/strict";
import { test } from "node:test";
import { explainFailure, socketUrl } from "../../../foundry-module/shared/engine/bridge-address.mjs";

for (const [typed, used] of [
  ["ws://localhost:9000/ws", "ws://localhost:9000/ws"],
  ["wss://foundry.test/mug/socket?x=1", "wss://foundry.test/mug/socket?x=1"],
  ["127.0.0.1:8734", "ws://127.0.0.1:8734/ws"],
  ["http://[::1]:8734/", "ws://[::1]:8734/ws"],
  ["HTTPS://foundry.test", "wss://foundry.test/ws"],
]) {
  test(`the address ${typed} is used as typed, with only what is absent filled in`, () => {
    assert.equal(socketUrl(typed).href, used);
  });
}

for (const typed of ["", "ftp://foundry.test", "ws://", "ws://foundry.test:port", "ws://foundry.test/#ws"]) {
  test(`"${typed}" is refused, and the error quotes it`, () => {
    assert.throws(() => socketUrl(typed), {
      name: "EngineError",
      code: "bad_address",
      values: { url: typed },
    });
  });
}

for (const [page, typed, code] of [
  ["https://game.example", "ws://192.168.1.5:8734/ws", "mixed_content"],
  ["https://game.example", "ws://127.0.0.1:8734/ws", "local_network"],
  ["https://game.example", "wss://192.168.1.5/ws", "local_network"],
  ["http://192.168.1.9:30000", "ws://localhost:8734/ws", "local_network"],
  ["https://game.example", "wss://bridge.example/ws", "bridge_unreachable"],
  ["http://localhost:30000", "ws://127.0.0.1:8734/ws", "bridge_unreachable"],
  ["file:///mugging.html", "ws://127.0.0.1:8734/ws", "bridge_unreachable"],
]) {
  test(`a failure to reach ${typed} from ${page} is explained as ${code}`, () => {
    assert.equal(explainFailure(typed, new URL(page)).code, code);
  });
}
