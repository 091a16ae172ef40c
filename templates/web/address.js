// The board in the address, after "#". The format is a promise: see docs/web.md.
import { BLANK, emptyBoard, hasDigits, isBoard, isEmpty, sizeOf } from "./model.js";

export const VERSION = 1;

export function fragmentOf(board) {
  if (isEmpty(board) && sizeOf(board) === 9) return "";
  // Zeros for blanks, since mail and chat programs drop a link's closing dots.
  const zeros = (grid) => grid.replaceAll(BLANK, "0");
  const marks = board.marks.flatMap((digits, cell) => (digits ? [`${cell + 1}.${digits}`] : []));
  const fields = [`givens=${zeros(board.givens)}`];
  if (hasDigits(board.entries)) fields.push(`entries=${zeros(board.entries)}`);
  if (marks.length) fields.push(`marks=${marks.join("-")}`);
  // The version comes last, so that an address cut short anywhere is seen to be damaged.
  return `#${fields.join("&")}&v=${VERSION}`;
}

/** Gives { board }, or { fault } with the key of a sentence, or {} when there is no fragment. */
export function readFragment(fragment) {
  if (fragment.length < 2) return {};
  const fields = new URLSearchParams(fragment.slice(1));
  if (Number(fields.get("v")) > VERSION) return { fault: "live.newer_address" };
  const board = fields.get("v") === `${VERSION}` && boardFrom(fields);
  return isBoard(board) ? { board } : { fault: "live.damaged_address" };
}

function boardFrom(fields) {
  const grid = (name) => fields.get(name)?.replaceAll("0", BLANK);
  const givens = grid("givens") ?? "";
  const size = Math.sqrt(givens.length);
  if (!Number.isInteger(size)) return null;
  const { entries, marks } = emptyBoard(size);
  for (const item of fields.get("marks")?.split("-") ?? []) {
    const [, number, digits] = item.match(/^(\d+)\.(\d+)$/) ?? [];
    if (marks[number - 1] !== "") return null;
    marks[number - 1] = [...new Set(digits)].sort().join("");
  }
  return { givens, entries: grid("entries") ?? entries, marks };
}
