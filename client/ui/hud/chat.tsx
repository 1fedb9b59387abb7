import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { MAX_CHAT_LENGTH } from '../../../shared/protocol/limits.ts';
import { crewColour } from '../../art/colour.ts';
import type { Shell } from '../shell.ts';
import { onSubmit } from '../widgets.tsx';

const SHOWN_MS = { chat: 14_000, news: 5000 };

function ChatBox({ shell }: { shell: Shell }): VNode {
  const input = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => input.current?.focus(), []);
  const close = (): void => void (shell.panel.value === 'chat' && shell.open(undefined));
  const send = onSubmit(({ text }) => {
    if (text.trim() !== '') shell.act({ type: 'chat', text });
    close();
  });
  return (
    <form onSubmit={send}>
      <input
        ref={input}
        name="text"
        aria-label="Chat"
        placeholder="Say something…"
        autocomplete="off"
        maxLength={MAX_CHAT_LENGTH}
        onBlur={close}
        onKeyDown={({ key }) => key === 'Escape' && close()}
      />
    </form>
  );
}

export function Chat({ shell }: { shell: Shell }): VNode {
  void shell.view;
  const isOpen = shell.panel.value === 'chat';
  const lines = shell.feed.lines.value.filter(
    ({ tone, atMs, speaker }) =>
      tone !== 'big' && (isOpen || performance.now() - atMs < SHOWN_MS[speaker ? 'chat' : 'news']),
  );
  return (
    <div class="chat">
      <div role="log">
        {lines.slice(isOpen ? -12 : -5).map(({ id, text, tone, speaker }) => (
          <p key={id} class={tone}>
            {speaker && <bdi style={{ color: crewColour(speaker.player) }}>{speaker.name}: </bdi>}
            <bdi>{text}</bdi>
          </p>
        ))}
      </div>
      {isOpen && <ChatBox shell={shell} />}
    </div>
  );
}
