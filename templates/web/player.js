// The step player: the very page that `explainer explain -o FILE.html` writes, in a frame.
import { download } from "./server.js";
import { byId, element, say } from "./settings.js";

const dialog = byId("player-dialog");
const asFile = (html) => new Blob([html], { type: "text/html;charset=utf-8" });

export const closePlayer = () => dialog.close();

/** Closes a dialog as Escape does. */
export function dismiss(open) {
  open.dispatchEvent(new Event("cancel"));
  open.close();
}

export function openPlayer(html) {
  const first = !dialog.open;
  // The frame is under this page's security policy. Text in it is escaped, so these tags are its own.
  const admitted = html.replace(/<(style|script)>/g, `<$1 nonce="${byId("main-script").nonce}">`);
  const frame = element("iframe", { title: say("live.player"), src: URL.createObjectURL(asFile(admitted)) });
  frame.onload = () => {
    frame.contentWindow.addEventListener("keydown", (event) => event.key === "Escape" && dismiss(dialog), true);
    if (first) frame.contentWindow.focus();
  };
  removeFrame();
  dialog.append(frame);
  byId("save").onclick = () => download({ name: "walkthrough.html", blob: asFile(html) });
  if (first) dialog.showModal();
}

function removeFrame() {
  const frame = dialog.querySelector("iframe");
  if (frame) URL.revokeObjectURL(frame.src);
  frame?.remove();
}

dialog.addEventListener("close", () => dialog.open || removeFrame());
