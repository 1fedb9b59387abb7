import { type Signal, signal } from '@preact/signals';

export interface Remembered<T> extends Signal<T> {
  /** The value as storage has it now. A tab hears late of another tab's change, and not at all while it is frozen. */
  reread(): T;
}

/**
 * A signal that is kept in the browser's storage and shared by its tabs. If storage is blocked, it lasts until the page
 * closes.
 */
export function remembered<T>(name: string, initial: T, isValid: (value: unknown) => boolean): Remembered<T> {
  const key = `deepwick.${name}`;
  const setting = signal(initial);
  // Only a choice is stored, so that a default which follows the system goes on following it.
  let stored = initial;
  let storedJson: string | null = null;
  const reread = (): T => {
    try {
      const json = localStorage.getItem(key);
      if (json === storedJson) return setting.peek();
      storedJson = json;
      const value: unknown = JSON.parse(json ?? 'null');
      if (isValid(value)) stored = value as T;
      setting.value = stored;
    } catch {}
    return setting.peek();
  };
  reread();
  addEventListener('storage', (event) => event.key === key && reread());
  setting.subscribe((value) => {
    if (value === stored) return;
    stored = value;
    try {
      localStorage.setItem(key, JSON.stringify(value));
      storedJson = localStorage.getItem(key);
    } catch {}
  });
  return Object.assign(setting, { reread });
}
