addEventListener("message", async () => {
  const response = await fetch(new URL("engine.wasm", import.meta.url));
  postMessage(response.ok ? response.headers.get("content-type") : response.status);
});
