export interface Chart {
  title: string;
  /** What the horizontal axis counts. */
  across: string;
  xs: number[];
  /** A null leaves a gap. */
  lines: Record<string, (number | null)[]>;
  limit?: number;
  /** The points that were measured while the tool was the bottleneck. */
  doubtful?: boolean[];
}

const [LEFT, RIGHT, TOP, BOTTOM] = [48, 464, 10, 150];
/** With more points than this, a line shows dots only for isolated points. */
const MAX_DOTS = 40;

export const asText = (text: string): string => text.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);

/** Round numbers from zero to at least `most`. */
function marksUpTo(most: number, leastStep: number): number[] {
  const rough = Math.max(most / 5, leastStep);
  const unit = 10 ** Math.floor(Math.log10(rough));
  const step = unit * ([1, 2, 5].find((each) => each * unit >= rough) ?? 10);
  return Array.from({ length: Math.max(1, Math.ceil(most / step)) + 1 }, (_, at) => Number((at * step).toPrecision(6)));
}

export function drawChart({ title, across, xs, lines, limit, doubtful = [] }: Chart): string {
  const values = Object.values(lines).flatMap((line) => line.filter((value) => value !== null));
  const most = values.reduce((a, b) => Math.max(a, b), 0);
  // A limit far above the figures would flatten them, so then only the legend names it.
  const shownLimit = limit !== undefined && limit <= 30 * most ? limit : undefined;
  const [xMarks, yMarks] = [marksUpTo(xs.at(-1) ?? 1, 1), marksUpTo(1.05 * Math.max(most, shownLimit ?? 0) || 1, 0.1)];
  const xOf = (x: number): number => Math.round(LEFT + ((RIGHT - LEFT) * x) / xMarks[xMarks.length - 1]);
  const yOf = (y: number): number => Math.round(BOTTOM - ((BOTTOM - TOP) * y) / yMarks[yMarks.length - 1]);
  const rule = (style: string, y: number): string => `<path class="${style}" d="M${LEFT} ${yOf(y)}H${RIGHT}"/>`;
  const drawLine = (line: (number | null)[], index: number): string => {
    const isGap = (at: number): boolean => (line[at] ?? null) === null;
    const path = line.map((y, at) => (y === null ? '' : `${isGap(at - 1) ? 'M' : 'L'}${xOf(xs[at])} ${yOf(y)}`));
    const dots = line.map((y, at) =>
      y !== null && (line.length <= MAX_DOTS || (isGap(at - 1) && isGap(at + 1)))
        ? `<circle cx="${xOf(xs[at])}" cy="${yOf(y)}" ${doubtful[at] ? 'r="4" class="doubtful"' : 'r="2"'}/>`
        : '',
    );
    return `<g class="line s${index}"><path d="${path.join('')}"/>${dots.join('')}</g>`;
  };
  const legend = [
    ...Object.keys(lines).map((name, index) => `<span class="s${index}">━ ${asText(name)}</span>`),
    limit === undefined ? '' : `<span class="limit">┅ limit ${limit}</span>`,
    doubtful.includes(true) ? '<span>○ the tool was the bottleneck</span>' : '',
  ];
  const shapes = [
    ...yMarks.map((y) => `${rule('grid', y)}<text class="y" x="${LEFT - 6}" y="${yOf(y) + 4}">${y}</text>`),
    ...xMarks.map((x) => `<text x="${xOf(x)}" y="${BOTTOM + 16}">${x}</text>`),
    `<text x="${(LEFT + RIGHT) / 2}" y="${BOTTOM + 32}">${across}</text>`,
    shownLimit === undefined ? '' : rule('limit', shownLimit),
    ...Object.values(lines).map(drawLine),
    values.length > 0 ? '' : `<text x="${(LEFT + RIGHT) / 2}" y="${(TOP + BOTTOM) / 2}">no samples</text>`,
  ];
  return `<figure><figcaption><b>${asText(title)}</b>${legend.join('')}</figcaption><svg viewBox="0 0 480 188" role="img" aria-label="${asText(title)}">${shapes.join('')}</svg></figure>`;
}
