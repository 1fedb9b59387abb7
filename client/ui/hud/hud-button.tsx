import type { ComponentChildren, VNode } from 'preact';

interface Props {
  onPress(): void;
  children: ComponentChildren;
  class?: string;
  label?: string;
  /** The key that does the same. */
  hint?: string;
}

/**
 * It acts as it is touched, since a second finger makes no click while the first is on a stick. It takes no focus from
 * a press, or Space and Enter would then press it again instead of digging and chatting.
 */
export function HudButton({ onPress, children, label, hint, ...rest }: Props): VNode {
  return (
    <button
      type="button"
      {...rest}
      aria-label={label}
      title={label}
      onMouseDown={(event) => event.preventDefault()}
      onTouchEnd={(event) => {
        event.preventDefault();
        onPress();
      }}
      onClick={onPress}
    >
      {hint && <kbd>{hint}</kbd>}
      {children}
    </button>
  );
}
