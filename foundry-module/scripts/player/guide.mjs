/** Open How mugging works. Its code is downloaded at the first click. */
export async function openGuide() {
  await (await import("./guide-window.mjs")).guideWindow.show();
}
