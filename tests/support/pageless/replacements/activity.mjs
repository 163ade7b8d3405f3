/** Tells Python while the tab waits for something that `settle` must wait for too, such as a debounced call. */

export function track(label, promise) {
  const done = () => host.post("done", label);
  host.post("busy", label);
  promise.then(done, done);
  return promise;
}
