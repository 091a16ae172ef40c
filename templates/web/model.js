// A board is { givens, entries, marks }: two grids, and a string of digits for each cell.
// It is never changed in place. Nothing here knows the rules of Sudoku: the server does.
import { settings } from "./settings.js";

export const BLANK = ".";
export const sizeOf = (board) => Math.sqrt(board.givens.length);
export const digitsOf = (size) => "123456789".slice(0, size);
export const hasDigits = (grid) => /\d/.test(grid);
export const hasProgress = (board) => hasDigits(board.entries) || board.marks.some(Boolean);
export const isEmpty = (board) => !hasDigits(board.givens) && !hasProgress(board);

export function emptyBoard(size) {
  const grid = BLANK.repeat(size * size);
  return { givens: grid, entries: grid, marks: Array(size * size).fill("") };
}

export function same(one, other) {
  return ["givens", "entries", "marks"].every((part) => `${one[part]}` === `${other[part]}`);
}

/** Whether two grids differ in one cell at most. */
export function isSmallChange(one, other) {
  return one.length === other.length && [...one].filter((digit, cell) => digit !== other[cell]).length < 2;
}

export function filledGrid({ givens, entries }) {
  return [...givens].map((given, cell) => (given === BLANK ? entries[cell] : given)).join("");
}

export function isBoard(board) {
  const { givens, entries, marks } = board ?? {};
  if (typeof givens !== "string" || typeof entries !== "string" || !Array.isArray(marks)) return false;
  const size = sizeOf(board);
  if (!(size in settings.boxes) || entries.length !== size ** 2 || marks.length !== size ** 2) return false;
  const grid = new RegExp(`^[.1-${size}]*$`);
  const pencilled = new RegExp(`^[1-${size}]{0,${size}}$`);
  const holdsOneThing = (each, cell) => [givens[cell], entries[cell], each].filter(hasDigits).length < 2;
  const sound = (each, cell) => typeof each === "string" && pencilled.test(each) && holdsOneThing(each, cell);
  return grid.test(givens + entries) && marks.every(sound);
}

/** The board with one cell holding just this: a clue, an entry, marks or nothing. */
export function withCell(board, cell, { given = BLANK, entry = BLANK, marks = "" }) {
  const put = (grid, symbol) => grid.slice(0, cell) + symbol + grid.slice(cell + 1);
  return {
    givens: put(board.givens, given),
    entries: put(board.entries, entry),
    marks: board.marks.map((old, other) => (other === cell ? marks : old)),
  };
}

export function toggled(marks, digit) {
  return marks.includes(digit) ? marks.replace(digit, "") : [...marks, digit].sort().join("");
}

export function rowsText(board) {
  return filledGrid(board).match(new RegExp(`.{${sizeOf(board)}}`, "g")).join("\n");
}
