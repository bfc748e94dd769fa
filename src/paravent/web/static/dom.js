// Building the page. Every text goes in as text, and never as markup.

/** `el("p.note", {title: "…"}, "text", child)`. A child that is false or missing is left out. */
export function el(name, attributes = {}, ...children) {
  const [tag, ...classes] = name.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes.filter(Boolean));
  for (const [key, value] of Object.entries(attributes)) {
    if (key.startsWith("on")) element.addEventListener(key.slice(2), value);
    else if (value !== false && value !== undefined) element.setAttribute(key, value === true ? "" : value);
  }
  element.append(...present(children));
  return element;
}

function present(children) {
  return children.flat(Infinity).filter((child) => child || child === 0);
}

export function button(name, onclick, ...children) {
  return el(`button.${name}`, { type: "button", onclick }, children);
}

export function section(heading, ...children) {
  return present(children).length > 0 && el("section", {}, heading && el("h2", {}, heading), children);
}

const shown = new WeakMap();

/** Rebuilds an element only if its `data` has changed, so that the focus and what is typed stay. */
export function show(element, data, build) {
  const key = JSON.stringify(data) ?? "";
  if (shown.get(element) === key) return;
  shown.set(element, key);
  const hadFocus = element.contains(document.activeElement);
  element.replaceChildren(...present([build()]));
  if (hadFocus && !element.contains(document.activeElement)) {
    element.tabIndex = -1;
    element.focus({ preventScroll: true });
  }
}

export const byId = (id) => document.getElementById(id);
