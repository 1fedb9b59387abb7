import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { MAX_CHAT_LENGTH } from '../../../shared/protocol/limits.ts';
import type { Context } from '../../engine/context.ts';
import { HudButton } from '../../engine/hud/hud-button.tsx';
import { LineText } from '../../engine/hud/line-text.tsx';
import { onSubmit } from '../../engine/ui/widgets.tsx';

const SHOWN_MS = { chat: 14_000, news: 5000 };

/** An input method takes Escape to drop what it is composing. Safari tells so by the key code alone. */
function isClosingKey({ key, isComposing, keyCode }: KeyboardEvent): boolean {
  return key === 'Escape' && !isComposing && keyCode !== 229;
}

function scrollLog(event: KeyboardEvent): void {
  const log = (event.target as Element).closest('.chat')?.querySelector('[role=log]');
  const pages = { PageUp: -0.8, PageDown: 0.8, ArrowUp: -0.2, ArrowDown: 0.2 }[event.key];
  if (pages !== undefined && !event.isComposing) log?.scrollBy(0, pages * log.clientHeight);
}

function ChatBox({ context, draft }: { context: Context; draft: { current: string } }): VNode {
  const input = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => Object.assign(input.current as HTMLInputElement, { value: draft.current }).focus(), []);
  const close = (): void => void (context.panel.value === 'chat' && context.open(undefined));
  const send = (): void => {
    if (draft.current.trim() !== '') context.act({ type: 'chat', text: draft.current });
    draft.current = '';
    close();
  };
  return (
    <form onSubmit={onSubmit(send)}>
      <input
        ref={input}
        aria-label="Chat"
        placeholder="Say something…"
        autocomplete="off"
        enterkeyhint="send"
        maxLength={MAX_CHAT_LENGTH}
        onInput={({ currentTarget }) => {
          draft.current = currentTarget.value;
        }}
        onBlur={() => document.hasFocus() && close()}
        onKeyDown={(event) => (isClosingKey(event) ? close() : scrollLog(event))}
      />
      <HudButton class="primary" onPress={send}>
        Send
      </HudButton>
    </form>
  );
}

export function Chat({ context }: { context: Context }): VNode {
  void context.view; // Reading the view subscribes this component to its updates.
  // The unsent text, which is there again when the chat next opens.
  const draft = useRef('');
  const isOpen = context.panel.value === 'chat';
  const lines = context.feed.lines.value.filter(
    ({ tone, atMs, speaker }) =>
      tone !== 'big' && (isOpen || performance.now() - atMs < SHOWN_MS[speaker ? 'chat' : 'news']),
  );
  return (
    <div class="chat">
      {/* A press on the log must not take the focus from the box, which would close it. */}
      <div role="log" onMouseDown={(event) => event.preventDefault()}>
        <div>
          {lines.slice(isOpen ? 0 : -5).map(({ id, text, tone, speaker }) => (
            <p key={id} class={speaker === undefined && tone === 'plain' ? 'news' : tone}>
              <LineText text={text} speaker={speaker} />
            </p>
          ))}
          {context.session.waitingChat.map((text, at) => (
            <p key={`waiting ${at}`}>
              <i>Waiting to be sent: </i>
              <bdi>{text}</bdi>
            </p>
          ))}
        </div>
      </div>
      {isOpen && <ChatBox context={context} draft={draft} />}
    </div>
  );
}
