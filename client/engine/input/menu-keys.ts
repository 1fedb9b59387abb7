import type { MenuPress } from './controls.ts';

/** Lets a gamepad work the open panel: up and down move the focus, left and right change a value, and A presses. */
export function moveInMenu(press: MenuPress): void {
  const controls = [
    ...document.querySelectorAll<HTMLElement>('dialog[open] :is(button, input, select):not(:disabled)'),
  ];
  const focused = document.activeElement as HTMLElement;
  const step = { up: -1, left: -1, down: 1, right: 1 }[press as string];
  const isSideways = press === 'left' || press === 'right';
  if (press === 'confirm') focused.click();
  if (step === undefined) return;
  if (isSideways && focused instanceof HTMLSelectElement)
    focused.selectedIndex = Math.max(0, Math.min(focused.length - 1, focused.selectedIndex + step));
  else if (isSideways && focused instanceof HTMLInputElement && focused.type === 'range') focused.stepUp(step);
  else {
    controls.at((controls.indexOf(focused) + step) % controls.length)?.focus();
    return;
  }
  for (const type of ['input', 'change']) focused.dispatchEvent(new Event(type, { bubbles: true }));
}
