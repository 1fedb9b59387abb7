import { type ComponentChild, Fragment, h, options, type VNode } from 'preact';
import { isolateRightToLeft } from './bidi.ts';

const WRAPPER = 'text';
/** Elements that cannot contain a span. */
const PLAIN_TEXT_TAGS = ['option', 'textarea'];

const isText = (child: ComponentChild): boolean => typeof child === 'string' || typeof child === 'number';
const isBlank = (child: ComponentChild): boolean => child === null || child === undefined || typeof child === 'boolean';

/** Joins each run of text into one keyed span. The list keeps its length, since Preact tells siblings by position. */
function wrapRuns(children: ComponentChild[], isUsersOwn: boolean): ComponentChild[] {
  let run = '';
  return children.map((child, index) => {
    if (!isText(child) && !isBlank(child)) return child;
    if (isText(child)) run += isUsersOwn ? String(child) : isolateRightToLeft(String(child));
    const isLast = index === children.length - 1 || !(isText(children[index + 1]) || isBlank(children[index + 1]));
    if (!isLast || run === '') return null;
    const span = h('span', { class: WRAPPER, key: `${index} ${run}` }, run);
    run = '';
    return span;
  });
}

/**
 * A browser that translates a page swaps its text nodes for its own, and Preact would go on writing to the ones that
 * are gone. With this, changed text is a new element, which shows at once and is translated in its turn. All text
 * passes through here, so this also isolates right-to-left names. A `bdi` holds only a user's text, and is left alone.
 */
export function keepTextTranslatable(): void {
  const earlierHook = options.vnode;
  options.vnode = (vnode) => {
    const { type, props } = vnode as VNode<{ class?: string }>;
    const isHost = type === Fragment || (typeof type === 'string' && !PLAIN_TEXT_TAGS.includes(type));
    const children = Array.isArray(props?.children) ? props.children : [props?.children];
    if (isHost && props.class !== WRAPPER && children.some(isText)) props.children = wrapRuns(children, type === 'bdi');
    earlierHook?.(vnode);
  };
}
