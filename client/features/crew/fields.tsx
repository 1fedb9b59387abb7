import type { VNode } from 'preact';
import { useId, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { MAX_CREW } from '../../../shared/game/status.ts';
import { MAX_NAME_LENGTH } from '../../../shared/protocol/limits.ts';
import { readLink } from '../../../shared/protocol/links.ts';
import { nameProblem } from '../../../shared/protocol/names.ts';
import { followLink } from '../../engine/net/entry.ts';
import { playerName } from '../../engine/net/keyring.ts';
import { onSubmit } from '../../engine/ui/widgets.tsx';

/** The choices for the most players online. */
export const CREW_SIZES = [1, 2, 4, 8, 16, 32, MAX_CREW];

interface NameFieldProps {
  label: string;
  value: string;
  maxLength: number;
  onInput(value: string): void;
}

/** A field for a name. An invalid name is explained beside it, and blocks its form. */
export function NameField({ label, value, maxLength, onInput }: NameFieldProps): VNode {
  const input = useRef<HTMLInputElement>(null);
  const problemId = useId();
  const problem = value === '' ? undefined : nameProblem(value, maxLength);
  useLayoutEffect(() => input.current?.setCustomValidity(problem ?? ''), [problem]);
  return (
    <div class="checked-field">
      <label class="field">
        {label}
        <input
          ref={input}
          value={value}
          onInput={(event) => onInput(event.currentTarget.value)}
          maxLength={maxLength}
          required
          aria-invalid={problem !== undefined}
          aria-describedby={problemId}
        />
      </label>
      <p id={problemId} class="status warning" aria-live="polite">
        {problem}
      </p>
    </div>
  );
}

export function PlayerNameField(): VNode {
  const remember = (name: string): void => {
    playerName.value = name;
  };
  return <NameField label="Your name" value={playerName.value} maxLength={MAX_NAME_LENGTH} onInput={remember} />;
}

/** Takes a link that was made for any address of this server. */
export function PasteLink(): VNode {
  const [problem, setProblem] = useState('');
  const open = onSubmit(({ link }) => {
    const fields = readLink(link.trim());
    if (fields.world !== undefined || fields.host !== undefined) return followLink(fields);
    return setProblem('That is not a Deepwick link. Paste all of it, with what follows the #.');
  });
  return (
    <form class="checked-field" onSubmit={open}>
      <div class="paste">
        <input name="link" aria-label="Paste a link" placeholder="Paste a link" autocomplete="off" required />
        <button type="submit">Open</button>
      </div>
      <p class="status warning" aria-live="polite">
        {problem}
      </p>
    </form>
  );
}
