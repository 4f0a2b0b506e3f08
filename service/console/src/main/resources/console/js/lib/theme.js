const KEY = "millrace-theme";

/** Follows the system until the user has chosen. */
export function restoreTheme() {
  const chosen = localStorage.getItem(KEY);
  if (chosen) document.documentElement.dataset.theme = chosen;
}

/** Plots hear of it through the window's "themechange" event. */
export function toggleTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  localStorage.setItem(KEY, (document.documentElement.dataset.theme ?? system) === "dark" ? "light" : "dark");
  restoreTheme();
  dispatchEvent(new Event("themechange"));
}
