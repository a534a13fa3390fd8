// The page's frame: the theme and the sizes of its panes.

import { get, set } from "idb-keyval";

const root = document.documentElement;
const NARROWEST_PANE = 220;
const KEY_STEP = 32;

// Without storage the theme follows the system; the store tells the user that nothing is kept.
Promise.resolve("theme").then(get<string>).then((theme) => (root.style.colorScheme = theme ?? ""), console.warn);

export function toggleTheme(): void {
  const current = root.style.colorScheme || (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light");
  root.style.colorScheme = current === "dark" ? "light" : "dark";
  Promise.resolve(root.style.colorScheme).then((theme) => set("theme", theme)).catch(console.warn);
}

/** Lets each divider set the width of the pane at the side that it names, by pointer or arrow keys. */
export function watchDividers(): void {
  for (const divider of document.querySelectorAll<HTMLElement>("[data-resizes]")) {
    const side = divider.dataset.resizes ?? "";
    const moveTo = (x: number): void => {
      const width = Math.max(NARROWEST_PANE, side === "left" ? x : innerWidth - x);
      root.style.setProperty(`--${side}-pane`, `${String((100 * width) / innerWidth)}vw`);
    };
    divider.onpointerdown = (event) => {
      event.preventDefault();
      divider.setPointerCapture(event.pointerId);
    };
    divider.onpointermove = ({ pointerId, clientX }) => {
      if (divider.hasPointerCapture(pointerId)) moveTo(clientX);
    };
    divider.onkeydown = ({ key }) => {
      const direction = Number(key === "ArrowRight") - Number(key === "ArrowLeft");
      if (direction) moveTo(divider.offsetLeft + direction * KEY_STEP);
    };
    watchSize(divider.previousElementSibling ?? divider, () => {
      divider.ariaValueNow = String(Math.round((100 * divider.offsetLeft) / innerWidth));
    });
  }
}

export function watchSize(element: Element, listener: (size: [number, number]) => void): void {
  new ResizeObserver(() => {
    listener([element.clientWidth, element.clientHeight]);
  }).observe(element);
}

/** The graph measures its pane in one frame, and is surely on screen once the next is over. */
const FRAMES_TO_SHOW = 3;

/** Calls `listener` once what was just drawn is on screen. */
export function afterPaint(listener: () => void, frames = FRAMES_TO_SHOW): void {
  if (frames === 0) setTimeout(listener);
  else requestAnimationFrame(afterPaint.bind(null, listener, frames - 1));
}
