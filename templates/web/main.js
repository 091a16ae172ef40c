// Starts the page.
import { fitMode, startEditing } from "./editing.js";
import { showTab, startTabs } from "./forms.js";
import { followAddress, keepFromNowOn, restore, writeAddress } from "./keeping.js";
import { dismiss } from "./player.js";
import { byId, say, settings } from "./settings.js";
import { desk, startSudoku } from "./sudoku.js";
import { startTransfers } from "./transfer.js";

const YEAR = 365 * 24 * 60 * 60;

function announce({ notices, opened }) {
  if (opened) fitMode();
  if (notices.length) desk.tell("notice", notices.map((key) => say(key)).join(" "));
}

function switchLanguage({ target: { value } }) {
  document.cookie = `${settings.languageCookie}=${value}; max-age=${YEAR}; path=/; samesite=lax`;
  writeAddress();
  const address = new URL(location);
  address.searchParams.set("lang", value);
  location.replace(address);
}

/** A link within a report must not take the place of the board in the address. */
function followReportLink(event) {
  const link = event.target.closest(".report a[href^='#']");
  if (!link) return;
  event.preventDefault();
  link.closest(".report").querySelector(`#${CSS.escape(link.hash.slice(1))}`)?.scrollIntoView();
}

const start = restore();
startTabs();
startSudoku();
startEditing();
startTransfers();
keepFromNowOn(() => desk.tell("notice", say("live.no_store")));
announce(start);
addEventListener("hashchange", (event) => {
  showTab("sudoku");
  announce(followAddress(new URL(event.newURL).hash));
});
document.addEventListener("click", followReportLink);
byId("language").onchange = switchLanguage;
for (const button of document.querySelectorAll("[data-closes]")) {
  button.onclick = () => dismiss(button.closest("dialog"));
}
