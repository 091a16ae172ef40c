// Check, Solve, Hint, Explain, PDF and the rating: asks the server, and shows what it answers.
import * as grid from "./grid.js";
import { BLANK, filledGrid, hasDigits, hasProgress, isEmpty, isSmallChange, sizeOf } from "./model.js";
import { closePlayer, openPlayer } from "./player.js";
import { Desk, ask, download } from "./server.js";
import { byId, say } from "./settings.js";
import * as timeline from "./timeline.js";

const RATING_DELAY = 250;
export const desk = new Desk(byId("sudoku"));
const report = byId("report");
let hintLevel = 1;
let move = null;
let rating = new AbortController();

function techniques() {
  if (byId("covered").value !== "own") return byId("covered").value;
  return [...byId("own").querySelectorAll(":checked")].map(({ value }) => value).join();
}

function request(job, fields = {}) {
  const order = { ...timeline.current(), techniques: techniques(), progress: byId("progress").checked };
  desk.run((signal) => ask(job, { ...order, ...fields }, signal), show, closePlayer);
}

function show(answer) {
  if (answer.file) return desk.tell("done", download(answer.file));
  desk.tell(answer.status, answer.text, answer);
  if (answer.player) return openPlayer(answer.player);
  closePlayer();
  if (answer.board) {
    timeline.change(answer.board);
    desk.tell(answer.status, answer.text);
  }
  // Whoever asks for a hint on a sound puzzle has finished typing its clues.
  if (answer.unique && byId("mode-clues").checked) byId("mode-entries").click();
  setOutcome(answer);
  byId("status").parentElement.scrollIntoView({ block: "nearest" });
}

/** All that holds only for the board as it stands. */
function setOutcome({ html = "", marked, next = 1, move: offered = null }) {
  [hintLevel, move] = [next, offered];
  grid.mark(marked);
  if (!move && document.activeElement === byId("apply")) byId("hint").focus();
  byId("apply").hidden = !move;
  if (html !== null) report.innerHTML = html; // made by the server's templates, which escape all text
  byId("outdated").hidden = html !== null || !report.hasChildNodes();
  byId("welcome").hidden = report.hasChildNodes() || !isEmpty(timeline.current());
}

export const wipe = () => setOutcome({});

function onBoardChange(before) {
  const board = timeline.current();
  desk.tell("ready", desk.drop() ? say("live.changed_meanwhile") : "");
  // After a small change the report stays, faded, since it may tell of more to do.
  setOutcome({ html: isSmallChange(filledGrid(before), filledGrid(board)) ? null : "" });
  showControls();
  if (board.givens !== before.givens) rate();
}

function showControls() {
  const board = timeline.current();
  byId("size").value = sizeOf(board);
  // Not `disabled`, which would take the focus from someone who has just pressed it.
  byId("undo").setAttribute("aria-disabled", !timeline.canUndo());
  byId("redo").setAttribute("aria-disabled", !timeline.canRedo());
  byId("progress-choice").hidden = !hasProgress(board) || !filledGrid(board).includes(BLANK);
  byId("own").hidden = byId("covered").value !== "own";
  byId("player-covered").value = byId("covered").value;
}

function rate() {
  rating.abort();
  const { signal } = (rating = new AbortController());
  const { givens } = timeline.current();
  byId("rating").textContent = "";
  setTimeout(async () => {
    if (signal.aborted || !hasDigits(givens)) return;
    // Nobody asked for it, so a failure is not worth a message.
    const answer = await ask("rate", { givens }, signal).catch(() => ({ rating: "" }));
    if (!signal.aborted) byId("rating").textContent = answer.rating;
  }, RATING_DELAY);
}

function onTechniquesChange() {
  if (desk.drop() || hintLevel > 1) desk.tell("ready");
  if (hintLevel > 1) wipe();
  showControls();
}

export function startSudoku() {
  timeline.onChange(onBoardChange);
  for (const job of ["check", "solve", "explain", "pdf"]) byId(job).onclick = () => request(job);
  byId("hint").onclick = () => request("hint", { level: hintLevel });
  byId("apply").onclick = () => {
    timeline.change(move);
    wipe();
    desk.tell("ready", say("live.applied"));
  };
  byId("covered").onchange = byId("own").onchange = onTechniquesChange;
  byId("player-covered").onchange = ({ target }) => {
    byId("covered").value = target.value;
    onTechniquesChange();
    request("explain");
  };
  // Or a walkthrough that is still being made would open the player again.
  byId("player-dialog").addEventListener("cancel", () => desk.drop() && desk.tell("ready"));
  wipe();
  showControls();
  rate();
}
