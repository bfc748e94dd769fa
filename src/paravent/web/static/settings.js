// What the browser keeps: the token, the theme and the language. The page's own words come from the table.

function kept(storage, key, value) {
  try {
    if (value === null) window[storage].removeItem(key);
    else if (value !== undefined) window[storage].setItem(key, value);
    return window[storage].getItem(key);
  } catch {
    return value; // The browser forbids storage.
  }
}

/** A tab keeps its own token, so that a shared screen and a player can be open side by side. */
export function takeToken() {
  const given = location.hash.slice(1);
  if (!given) return kept("sessionStorage", "token") ?? kept("localStorage", "token");
  history.replaceState(null, "", location.pathname);
  kept("localStorage", "token", given);
  kept("sessionStorage", "token", given);
  return given;
}

export function forgetToken(token) {
  for (const storage of ["sessionStorage", "localStorage"]) {
    if (kept(storage, "token") === token) kept(storage, "token", null);
  }
}

export function applyTheme(theme = kept("localStorage", "theme")) {
  const usual = matchMedia("(prefers-color-scheme: light)").matches ? "light" : "dark";
  document.documentElement.dataset.theme = theme ?? usual;
}

export function switchTheme() {
  applyTheme(
    kept("localStorage", "theme", document.documentElement.dataset.theme === "dark" ? "light" : "dark"),
  );
}

export const words = { language: "" };

export function firstLanguage() {
  return kept("localStorage", "language") ?? (navigator.language.startsWith("fr") ? "fr" : "en");
}

export async function loadWords(language) {
  if (language === words.language) return;
  Object.assign(words, await (await fetch(`words-${language}.json`)).json(), { language });
  document.documentElement.lang = language;
  kept("localStorage", "language", language);
}
