// Asks the server for a job, and shows how it is going.
import { byId, element, say, settings } from "./settings.js";

const SLOW_AFTER = 300;
const TONES = { conflict: "bad", unsolvable: "bad", mistake: "bad", refused: "bad" };

/** An error whose message is a sentence for the user. */
export class Refusal extends Error {}

/** Gives the answer's fields, or { file } for a download. */
export async function ask(job, fields, signal) {
  let response, answer;
  try {
    response = await fetch(`/jobs/${job}?lang=${document.documentElement.lang}`, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify({ paper: byId("paper").value, ...fields }),
      signal,
    });
    const name = response.headers.get("Content-Disposition")?.match(/filename="?([^";]+)/)[1];
    answer = name ? { file: { name, blob: await response.blob() } } : await response.json();
  } catch {
    throw new Refusal(say("live.offline"));
  }
  if (!response.ok) throw new Refusal(answer.error);
  return answer;
}

export function checkSize(bytes) {
  if (bytes <= settings.uploadBytes) return;
  throw new Refusal(say("live.too_large", { megabytes: settings.uploadMegabytes }));
}

export function encoded(files) {
  checkSize(files.reduce((total, file) => total + file.size, 0));
  return Promise.all(files.map((file) => new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve({ name: file.name, data: reader.result.split(";base64,")[1] ?? "" });
    reader.onerror = () => reject(new Refusal(say("live.unreadable_file", file)));
    reader.readAsDataURL(file);
  })));
}

export function download({ name, blob }) {
  const link = element("a", { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  return say("live.downloaded", { name });
}

/** A tab's status line, and the one job that it is waiting for. */
export class Desk {
  #line;
  #stop;
  #running = null;

  constructor(panel) {
    this.#line = panel.querySelector("[role=status]");
    this.#stop = panel.querySelector(".stop");
    this.#stop.onclick = () => this.drop() && this.tell("ready", say("live.stopped"));
  }

  tell(status, text = "", fields = {}) {
    const word = element("b", {}, say(`status.${status}`, fields));
    this.#line.replaceChildren(word, ...(text ? [" ", element("span", {}, text)] : []));
    this.#line.parentElement.dataset.tone = TONES[status] ?? "";
  }

  /** Gives up the running job, which the server then stops. False if there is none. */
  drop() {
    const running = this.#running;
    running?.abort();
    this.#running = null;
    this.#stop.hidden = true;
    return running !== null;
  }

  /** `request` takes an abort signal. `show` gets its answer, unless it has been dropped. */
  async run(request, show, onRefusal = () => {}) {
    this.drop();
    const running = (this.#running = new AbortController());
    setTimeout(() => {
      if (this.#running !== running) return;
      this.tell("working");
      this.#stop.hidden = false;
    }, SLOW_AFTER);
    const outcome = await request(running.signal).catch((error) => error);
    if (this.#running !== running) return;
    this.drop();
    if (!(outcome instanceof Error)) return show(outcome);
    if (!(outcome instanceof Refusal)) throw outcome;
    this.tell("refused", outcome.message);
    onRefusal(outcome.message);
  }
}
