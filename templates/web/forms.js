// The tabs, and the forms on all but the first.
import { Desk, ask, download, encoded } from "./server.js";
import { byId } from "./settings.js";

const tabs = [...document.querySelectorAll("[role=tab]")];
const panelOf = (tab) => byId(tab.getAttribute("aria-controls"));

export function showTab(name) {
  const chosen = tabs.find((tab) => panelOf(tab).id === name) ?? tabs[0];
  for (const tab of tabs) {
    tab.setAttribute("aria-selected", tab === chosen);
    tab.tabIndex = tab === chosen ? 0 : -1;
    panelOf(tab).hidden = tab !== chosen;
  }
  const query = new URLSearchParams(location.search);
  if (chosen === tabs[0]) query.delete("tab");
  else query.set("tab", name);
  history.replaceState(null, "", `${location.pathname}${`${query}` && `?${query}`}${location.hash}`);
}

function onTabKey(event) {
  const at = tabs.indexOf(event.target);
  const to = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: -1 }[event.key];
  if (to === undefined || event.altKey) return;
  event.preventDefault();
  const tab = tabs.at(to % tabs.length);
  tab.focus();
  tab.click();
}

async function fieldsOf(form) {
  const fields = {};
  for (const { name, type, value, checked, files } of form.querySelectorAll("[name]")) {
    if (type === "file") fields[name] = await encoded([...files]);
    else fields[name] = type === "checkbox" ? checked : value;
  }
  return fields;
}

function startForms(panel) {
  const [desk, report] = [new Desk(panel), panel.querySelector(".report")];
  const show = ({ file, status, text, html }) => {
    if (file) return desk.tell("done", download(file));
    desk.tell(status, text);
    report.innerHTML = html; // made by the server's templates, which escape all text
    panel.querySelector(".status").scrollIntoView();
  };
  panel.onsubmit = (event) => {
    event.preventDefault();
    const { target: form, submitter } = event;
    if (submitter.dataset.format === "page") report.replaceChildren();
    const request = async (signal) => ask(form.dataset.job, { ...(await fieldsOf(form)), ...submitter.dataset }, signal);
    desk.run(request, show);
  };
}

export function startTabs() {
  for (const tab of tabs) {
    tab.onclick = () => showTab(panelOf(tab).id);
    tab.onkeydown = onTabKey;
  }
  showTab(new URLSearchParams(location.search).get("tab"));
  document.querySelectorAll(".job").forEach(startForms);
}
