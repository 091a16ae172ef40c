// Keys, the pad, and the buttons that change the board without the server.
import * as grid from "./grid.js";
import { BLANK, digitsOf, emptyBoard, filledGrid, hasDigits, isSmallChange, same, sizeOf, toggled, withCell } from "./model.js";
import { byId, say, settings } from "./settings.js";
import { desk, wipe } from "./sudoku.js";
import * as timeline from "./timeline.js";

const mode = () => document.querySelector("[name=mode]:checked")?.value ?? "clues";

/** A board with clues is ready to be played; one without is waiting for them. */
export function fitMode() {
  const name = hasDigits(timeline.current().givens) ? "entries" : "clues";
  byId(`mode-${name}`).checked = true;
  byId(`mode-${name}`).dispatchEvent(new Event("change", { bubbles: true }));
}

export function replaceBoard(board, text = "") {
  desk.drop();
  timeline.change(board);
  fitMode();
  wipe();
  desk.tell("ready", text);
}

/** Types one character in the chosen cell. An empty one clears the cell. */
export function type(character, asMark = mode() === "marks") {
  const [board, cell] = [timeline.current(), grid.chosenCell()];
  const digit = character.normalize("NFKC");
  if (!digitsOf(sizeOf(board)).includes(digit) || digit.length > 1) {
    return desk.tell("notice", say("live.not_a_digit", { size: sizeOf(board) }));
  }
  if (digit && asMark) return pencil(board, cell, digit);
  const onClue = board.givens[cell] !== BLANK;
  const part = onClue || mode() === "clues" ? "given" : "entry";
  const edited = withCell(board, cell, digit ? { [part]: digit } : {});
  timeline.change(edited);
  if (onClue && mode() !== "clues" && !same(board, edited)) desk.tell("notice", say("live.clue_changed"));
}

function pencil(board, cell, digit) {
  if (filledGrid(board)[cell] !== BLANK) return desk.tell("notice", say("live.no_marks_here"));
  const marks = toggled(board.marks[cell], digit);
  timeline.change(withCell(board, cell, { marks }));
  desk.tell("ready", marks ? say("live.marked", { digits: [...marks].join(" ") }) : say("live.unmarked"));
}

function destination({ key, ctrlKey }, cell, size) {
  const [row, column] = [Math.floor(cell / size), cell % size];
  const within = (index) => Math.max(0, Math.min(size - 1, index));
  const place = {
    ArrowUp: [row - 1, column],
    ArrowDown: [row + 1, column],
    ArrowLeft: [row, column - 1],
    ArrowRight: [row, column + 1],
    Home: [ctrlKey ? 0 : row, 0],
    End: [ctrlKey ? size : row, size],
  }[key];
  return place && within(place[0]) * size + within(place[1]);
}

function onBoardKey(event) {
  if (event.altKey || event.metaKey) return;
  const target = destination(event, grid.chosenCell(), sizeOf(timeline.current()));
  // On some keyboards Shift is what makes a digit, and then it makes no mark.
  const shifted = event.shiftKey && !/^\d$/.test(event.key) && event.code.match(/^Digit(\d)$/);
  if (target !== undefined) grid.choose(target);
  else if (event.ctrlKey) return;
  else if (shifted) type(shifted[1], true);
  else if (["Backspace", "Delete", " "].includes(event.key)) type("");
  else if (event.key.length === 1) type(event.key);
  else return;
  event.preventDefault();
}

function travel(steps) {
  const before = timeline.current();
  if (!timeline.travel(steps)) return;
  if (!isSmallChange(before.givens, timeline.current().givens)) fitMode();
  desk.tell("ready", say(steps < 0 ? "live.undone" : "live.redone"));
}

/** Whether a key or a paste is for the board, rather than for a dialog or another tab. */
export const boardIsActive = () => !byId("sudoku").hidden && !document.querySelector("dialog[open]");

function onShortcut(event) {
  if (!(event.ctrlKey || event.metaKey) || event.altKey || !boardIsActive()) return;
  // On a Cyrillic keyboard the letter differs, but the key's place does not.
  const letter = (/^[a-z]$/i.test(event.key) ? event.key : event.code.replace("Key", "")).toLowerCase();
  if (letter !== "z" && letter !== "y") return;
  event.preventDefault();
  travel(letter === "y" || event.shiftKey ? 1 : -1);
}

export function startEditing() {
  const board = byId("board");
  board.addEventListener("keydown", onBoardKey);
  board.addEventListener("focusin", (event) => grid.choose(grid.cellOf(event.target), false));
  document.addEventListener("keydown", onShortcut);
  byId("pad").onclick = (event) => event.target.value && type(event.target.value);
  byId("erase").onclick = () => type("");
  // A click on the pad or on a mode leaves the keys with the board.
  for (const id of ["pad", "erase"]) byId(id).onmousedown = (event) => event.preventDefault();
  document.querySelector(".modes").onclick = (event) => event.detail && grid.choose(grid.chosenCell());
  byId("undo").onclick = () => travel(-1);
  byId("redo").onclick = () => travel(1);
  byId("clear").onclick = () => replaceBoard(emptyBoard(sizeOf(timeline.current())));
  byId("example").onclick = () => {
    replaceBoard({ ...emptyBoard(9), givens: settings.example.replaceAll("0", BLANK) }, say("live.example"));
  };
  byId("size").onchange = ({ target: { value } }) => {
    replaceBoard(emptyBoard(Number(value)), say("live.resized", { size: value }));
  };
}
