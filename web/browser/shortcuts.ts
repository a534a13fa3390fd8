// Keys that work anywhere but in a text field. A control names its own in `aria-keyshortcuts`.

function spelled({ key, ctrlKey, metaKey, altKey, shiftKey }: KeyboardEvent): string {
  const isLetter = /^[a-z]$/i.test(key);
  const held = [(ctrlKey || metaKey) && "Control", altKey && "Alt", shiftKey && isLetter && "Shift"];
  return [...held, isLetter ? key.toUpperCase() : key].filter(Boolean).join("+");
}

/** The arrows go through an open menu, and Enter in its search field takes the first item. */
function walkMenu(event: KeyboardEvent): void {
  const stops = [...document.querySelectorAll<HTMLElement>(":popover-open :is(input[type=search], .item:enabled, .more)")];
  const at = stops.findIndex((stop) => stop === event.target);
  const step = Number(event.key === "ArrowDown") - Number(event.key === "ArrowUp");
  if (step && stops.length > 0) stops.at((at + step) % stops.length)?.focus();
  else if (event.key === "Enter" && stops[at] instanceof HTMLInputElement) stops[at + 1]?.click();
  else return;
  event.preventDefault();
}

export function watchShortcuts(): void {
  window.addEventListener("keydown", (event) => {
    walkMenu(event);
    const [target] = event.composedPath();
    const isTyping = target instanceof HTMLElement && target.matches(":read-write");
    if (event.defaultPrevented) return;
    if (isTyping && event.key === "Escape" && !target.closest(":popover-open")) {
      event.preventDefault();
      target.blur();
    }
    if (isTyping) return;
    const controls = [...document.querySelectorAll<HTMLElement>("[aria-keyshortcuts]")];
    const control = controls.find(({ ariaKeyShortcuts }) => ariaKeyShortcuts?.split(" ").includes(spelled(event)));
    if (!control) return;
    event.preventDefault();
    if (control.matches("button, [type=checkbox]")) control.click();
    else control.focus();
  });
}
