// What the server wrote into the page: sentences, board shapes and limits.
export const byId = (id) => document.getElementById(id);
export const settings = JSON.parse(byId("settings").textContent);

export function say(key, fields = {}) {
  return settings.words[`web.${key}`].replace(/\{(\w+)\}/g, (_, name) => fields[name]);
}

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}
