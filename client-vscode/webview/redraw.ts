import { makeTabStop } from "./roving";

// Kept apart from the page, so that a fold stays open across documents that do not show it.
const folds = new Map<string, boolean>();
let drawn = "";

/** Replaces the panel's content, and leaves the reader where they were. */
export function redraw(panel: HTMLElement, html: string, isSameDocument: boolean): void {
  if (html === drawn) return;
  drawn = html;
  const { scrollY } = window;
  const lists = [...panel.querySelectorAll("[data-scrolls]")].map(({ id, scrollTop }) => ({ id, scrollTop }));
  const focusedId = document.activeElement?.id;
  for (const fold of panel.querySelectorAll("details")) folds.set(fold.id, fold.open);

  // The server escapes the writer's text, and the page's policy runs no script but this one.
  panel.innerHTML = html;

  for (const fold of panel.querySelectorAll("details")) fold.open = folds.get(fold.id) ?? fold.open;
  for (const { id, scrollTop } of isSameDocument ? lists : []) document.getElementById(id)?.scrollTo(0, scrollTop);
  window.scrollTo(0, isSameDocument ? scrollY : 0);
  const focused = focusedId ? document.getElementById(focusedId) : null;
  if (!focused) return;
  makeTabStop(focused);
  // Otherwise an update would take the keyboard from the editor.
  if (document.hasFocus()) focused.focus({ preventScroll: true });
}
