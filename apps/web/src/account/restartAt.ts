/** Loads the app anew, so that nothing of one person's stays in its memory for the next. */
export function restartAt(path: string): void {
  history.replaceState(null, '', `#${path}`);
  location.reload();
}
