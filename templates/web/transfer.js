// Puzzles coming in (pasted, opened or dropped) and going out (copied or shared).
import { readFragment } from "./address.js";
import { boardIsActive, replaceBoard, type } from "./editing.js";
import * as grid from "./grid.js";
import { writeAddress } from "./keeping.js";
import { filledGrid, rowsText } from "./model.js";
import { ask, checkSize, encoded } from "./server.js";
import { byId, element, say } from "./settings.js";
import { desk } from "./sudoku.js";
import * as timeline from "./timeline.js";

const dialog = byId("text-dialog");
let listed = [];

function read(request) {
  const showError = (text) => { byId("text-error").textContent = text; };
  desk.run(async (signal) => ask("read", await request(), signal), showList, showError);
}

function readText(text) {
  const shared = text.match(/^\s*https?:\S*?(#givens=\S*)\s*$/);
  if (!shared) {
    return read(async () => {
      checkSize(new Blob([JSON.stringify(text)]).size);
      return { text };
    });
  }
  const { board, fault } = readFragment(shared[1]);
  dialog.close();
  if (board) replaceBoard(board);
  else desk.tell("refused", say(fault));
}

const readFile = (file) => read(async () => ({ files: await encoded([file]) }));

function showList({ puzzles, text }) {
  listed = puzzles;
  dialog.close();
  byId("pick").replaceChildren(...puzzles.map(({ name }) => element("option", {}, name)));
  byId("pick").selectedIndex = puzzles.findIndex(({ board }) => board);
  byId("picker").hidden = puzzles.length < 2;
  showPicked(text);
}

function showPicked(more = "") {
  const { board, text } = listed[byId("pick").selectedIndex];
  if (board) replaceBoard(board, `${text} ${more}`.trim());
  else desk.tell("refused", text);
}

function receive(text) {
  if ([...text.trim()].length === 1) type(text.trim());
  else if (text.trim()) readText(text);
}

/** Text that came without a key press: from a phone's keyboard, dictation or a dragged selection. */
function onCellInput(event) {
  if (event.isComposing) return;
  const { value } = event.target;
  const old = filledGrid(timeline.current())[grid.cellOf(event.target)];
  grid.choose(grid.cellOf(event.target), false);
  grid.draw();
  if (value) receive(event.data || (value.length === 2 ? value.replace(old, "") : value));
  else type("");
}

function onTransfer(event, { files }, text) {
  if (!boardIsActive()) return;
  event.preventDefault();
  // Cells copied from a spreadsheet come as text and as a picture too.
  if (files.length && (event.type === "drop" || !text)) readFile(files[0]);
  else receive(text);
}

function openDialog(label, text = "") {
  byId("text-label").textContent = label;
  byId("text-error").textContent = "";
  byId("text").value = text;
  byId("load").hidden = Boolean(text);
  dialog.showModal();
  byId("text").select();
}

async function copy(text, done) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    // Over a plain network address, browsers offer only the older way.
    openDialog(say("live.no_clipboard"), text);
    if (!document.execCommand("copy")) return;
    dialog.close();
  }
  desk.tell("done", done);
}

export function startTransfers() {
  const plain = (data) => data.getData("text/plain");
  document.addEventListener("paste", (event) => onTransfer(event, event.clipboardData, plain(event.clipboardData)));
  document.addEventListener("drop", (event) => onTransfer(event, event.dataTransfer, plain(event.dataTransfer)));
  document.addEventListener("dragover", (event) => boardIsActive() && event.preventDefault());
  for (const type of ["input", "compositionend"]) byId("board").addEventListener(type, onCellInput);
  byId("paste").onclick = () => openDialog(byId("text-label").dataset.paste);
  byId("load").onclick = () => readText(byId("text").value);
  byId("open").onclick = () => byId("file").click();
  byId("file").onchange = ({ target }) => {
    if (target.files.length) readFile(target.files[0]);
    target.value = ""; // so that the same file can be opened again
  };
  byId("pick").onchange = () => showPicked();
  byId("copy").onclick = () => copy(rowsText(timeline.current()), say("live.copied"));
  byId("share").onclick = () => {
    writeAddress();
    copy(`${location.origin}/${location.hash}`, say("live.shared"));
  };
}
