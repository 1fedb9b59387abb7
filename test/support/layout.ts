/** Runs in the page. Lists what overlaps, what is cut off, text under 12 px and, by touch, targets under 44 px. */
function findLayoutFaults() {
  const SLACK = 2;
  const root = document.querySelector('dialog[open]') ?? document.body;
  const faults = new Set();
  const nameOf = (element) =>
    `${element.className || element.tagName} "${(element.ariaLabel ?? element.textContent).slice(0, 24)}"`;
  const shown = (selector) =>
    [...root.querySelectorAll(selector)].filter((element) => element.checkVisibility({ visibilityProperty: true }));
  const common = (a, b) => {
    const [left, top] = [Math.max(a.left, b.left), Math.max(a.top, b.top)];
    const [right, bottom] = [Math.min(a.right, b.right), Math.min(a.bottom, b.bottom)];
    return { left, top, right, bottom, width: right - left, height: bottom - top };
  };
  /** What is left of a rectangle inside each ancestor that cuts off or scrolls. */
  const inSight = (box, holder) => {
    if (holder === root.parentElement) return box;
    const cuts = getComputedStyle(holder).overflow !== 'visible';
    return inSight(cuts ? common(box, holder.getBoundingClientRect()) : box, holder.parentElement);
  };
  /** A font's own box can be taller than the line that it is set in. */
  const lineOf = ({ left, top, right, bottom, height }, element) => {
    const excess = Math.max(0, height - Number.parseFloat(getComputedStyle(element).lineHeight)) || 0;
    return { left, right, top: top + excess / 2, bottom: bottom - excess / 2 };
  };
  const pieceOf = (element) => ({ element, box: inSight(element.getBoundingClientRect(), element.parentElement) });
  const findOverlaps = (pieces) =>
    pieces.forEach((a, index) => {
      for (const b of pieces.slice(index + 1)) {
        const { width, height } = common(a.box, b.box);
        const isOne = a.element.contains(b.element) || b.element.contains(a.element);
        if (width > SLACK && height > SLACK && !isOne) faults.add(`${nameOf(a.element)} overlaps ${nameOf(b.element)}`);
      }
    });

  const parts = shown('.place > *, .marker');
  const controls = shown('button, a.button, input, select');
  const texts = shown(':not(option, .floater, .floater *)').flatMap((element) =>
    [...element.childNodes]
      .filter((node) => node.nodeType === Node.TEXT_NODE && node.data.trim() !== '')
      .flatMap((node) => {
        const range = new Range();
        range.selectNode(node);
        return [...range.getClientRects()].map((box) => ({ element, box: inSight(lineOf(box, element), element) }));
      }),
  );
  findOverlaps(parts.map(pieceOf));
  findOverlaps([...[...controls, ...shown('.panel canvas')].map(pieceOf), ...texts]);

  const screen = { left: 0, top: 0, right: innerWidth, bottom: innerHeight };
  // On a flat screen, what can be held scrolls sideways.
  for (const element of [...parts, ...shown('.hud button, .hud input, .panel > footer > *')].filter(
    (part) => innerHeight >= 496 || !part.matches('.holdables *'),
  )) {
    const whole = element.getBoundingClientRect();
    const seen = common(pieceOf(element).box, screen);
    if (whole.width - seen.width > SLACK || whole.height - seen.height > SLACK)
      faults.add(`${nameOf(element)} is cut off`);
  }
  for (const element of [document.documentElement, ...shown('.body, aside, .prompt')]) {
    if (element.scrollWidth > element.clientWidth + SLACK) faults.add(`${nameOf(element)} is too wide`);
  }
  for (const { element } of texts) {
    if (Number.parseFloat(getComputedStyle(element).fontSize) < 12) faults.add(`${nameOf(element)} has small text`);
  }
  for (const control of matchMedia('(pointer: coarse)').matches ? controls : []) {
    const { width, height } = (
      control.type === 'checkbox' ? control.closest('label') : control
    ).getBoundingClientRect();
    if (Math.min(width, height) < 43.9) faults.add(`${nameOf(control)} is a small target`);
  }
  return [...faults];
}

export function layoutFaults(page) {
  return page.evaluate(`(${findLayoutFaults})()`);
}

/** Until the HUD has been drawn again, and the markers have been placed around it. */
export function hudSettled(page) {
  return page.evaluate(`new Promise((resolve) => {
    const { pulse } = deepwick.game, since = pulse.value;
    const check = () => (pulse.value > since ? requestAnimationFrame(resolve) : requestAnimationFrame(check));
    requestAnimationFrame(check);
  })`);
}
