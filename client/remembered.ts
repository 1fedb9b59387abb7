import { type Signal, signal } from '@preact/signals';

/** A signal that this browser remembers, and that its tabs share. One that blocks storage keeps it until the page closes. */
export function remembered<T>(name: string, initial: T, isValid: (value: unknown) => boolean): Signal<T> {
  const key = `deepwick.${name}`;
  const setting = signal(initial);
  // Only a choice is stored, so that a default which follows the system goes on following it.
  let stored = initial;
  const load = (): void => {
    try {
      const value: unknown = JSON.parse(localStorage.getItem(key) ?? 'null');
      if (isValid(value)) stored = value as T;
      setting.value = stored;
    } catch {}
  };
  load();
  addEventListener('storage', (event) => event.key === key && load());
  setting.subscribe((value) => {
    if (value === stored) return;
    stored = value;
    try {
      localStorage.setItem(key, JSON.stringify(value));
    } catch {}
  });
  return setting;
}
