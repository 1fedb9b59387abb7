import { type Figures, megabytes } from '../figures/figures.ts';
import type { RampStep } from '../ramp.ts';
import { ackLimitOf, MAX_TOOL_LATE_MS } from '../verdict/limits.ts';
import { exitCodeOf, type Result } from '../verdict/result.ts';
import { asText, type Chart, drawChart } from './chart.ts';
import { summaryOf, type Table, tablesOf, verdictOf } from './tables.ts';

const STYLE = `
body { font: 15px/1.5 system-ui, sans-serif; max-width: 1000px; margin: 2em auto; padding: 0 1em; color: #222 }
h2 { font-size: 1.15em; margin: 1.8em 0 .5em }
.verdict { padding: .6em 1em; border-left: 5px solid; font-weight: 600 }
.exit0 { background: #e9f6ec; color: #1c6b33 } .exit1 { background: #fdecec; color: #a61b1b } .exit2 { background: #fff5dd; color: #7a5200 }
.scroll { overflow-x: auto } table { border-collapse: collapse; font-variant-numeric: tabular-nums }
th, td { text-align: left; vertical-align: top; padding: 1px 1.3em 1px 0 } th { font-weight: 500; color: #666; white-space: nowrap }
.scroll table { width: 100% } .scroll td { border-top: 1px solid #e5e5e5 } .scroll td:not(:last-child) { white-space: nowrap }
section { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(100%, 380px), 1fr)); gap: 1.2em 2em; align-items: end }
figure { margin: 0 } figcaption b { font-weight: 600; display: block } figcaption span { font-size: 13px; margin-right: 1em }
text { font-size: 11px; fill: #666; text-anchor: middle } .y { text-anchor: end } .grid { stroke: #e5e5e5 }
.s0 { color: #c75f00 } .s1 { color: #2b6cb0 } .limit { color: #c01c28; stroke: currentColor; stroke-dasharray: 5 4 }
.line { stroke: currentColor; stroke-width: 2; fill: currentColor } .line path { fill: none } .doubtful { fill: #fff }`;

function latencyCharts(result: Result, points: Pick<Figures, 'tickMs' | 'inputAckMs'>[]) {
  const linesOf = (name: 'tickMs' | 'inputAckMs'): Chart['lines'] => ({
    p99: points.map((point) => point[name].p99),
    p50: points.map((point) => point[name].p50),
  });
  return [
    { title: 'Tick, ms at most', lines: linesOf('tickMs'), limit: result.limits.tickMs },
    { title: 'Input acknowledged, ms', lines: linesOf('inputAckMs'), limit: ackLimitOf(result, result.limits) },
  ];
}

function rampCharts(result: Result, unsorted: RampStep[]): Chart[] {
  const steps = unsorted.toSorted((a, b) => a.players - b.players);
  const axis = {
    across: 'players',
    xs: steps.map(({ players }) => players),
    doubtful: steps.map(({ toolWasBottleneck }) => toolWasBottleneck),
  };
  return latencyCharts(result, steps).map((chart) => ({ ...chart, ...axis }));
}

function timeCharts(result: Result): Chart[] {
  const { timeline, limits } = result;
  const single = (
    title: string,
    name: string,
    read: (point: (typeof timeline)[number]) => number | null,
    limit?: number,
  ) => ({
    title,
    lines: { [name]: timeline.map(read) },
    limit,
  });
  return [
    ...(result.arrivalRate === null ? [] : [single('Players', 'joined', ({ joined }) => joined)]),
    ...latencyCharts(result, timeline),
    single('Server CPU, % of a core', 'all threads', (point) => point.serverCpuPercent, limits.serverCpuPercent),
    single(
      'Bytes down a second',
      'for each player',
      (point) => point.downBytesPerPlayerSecond,
      limits.downBytesPerPlayerSecond,
    ),
    single('Server memory, MB', 'resident', (point) => megabytes(point.serverRssBytes), limits.memoryMb),
    single("The bots' own lateness, ms", 'p99', ({ toolLateMs }) => toolLateMs.p99, MAX_TOOL_LATE_MS),
  ].map((chart) => ({ ...chart, across: 'seconds', xs: timeline.map(({ second }) => second) }));
}

const chartsSection = (title: string, charts: Chart[]): string =>
  `<h2>${title}</h2><section>${charts.map(drawChart).join('\n')}</section>`;

const namedRows = (rows: [string, string][]): string =>
  `<table>${rows.map(([name, value]) => `<tr><th>${asText(name)}<td>${asText(value)}`).join('\n')}</table>`;

function tableSection({ title, head, rows }: Table): string {
  const row = (tag: string, cells: string[]): string =>
    `<tr>${cells.map((cell) => `<${tag}>${asText(cell)}`).join('')}`;
  const body = rows.map((cells) => row('td', cells)).join('\n');
  return `<h2>${asText(title)}</h2><div class="scroll"><table>${row('th', head)}${body}</table></div>`;
}

/** One file, with no script and nothing to fetch. */
export function htmlReport(result: Result): string {
  const { startedAt, target, version, flags, steps, players } = result;
  return `<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width"><title>Deepwick load test</title>
<style>${STYLE}</style>
<h1>Deepwick load test</h1>
<p class="verdict exit${exitCodeOf(result)}">${asText(verdictOf(result))}</p>
${namedRows(Object.entries({ Date: startedAt, Target: target, Version: version, Flags: flags }))}
${steps ? chartsSection('Latency against players', rampCharts(result, steps)) : ''}
<h2>With ${players} players</h2>
${namedRows(summaryOf(result))}
${chartsSection('Over time', timeCharts(result))}
${tablesOf(result).map(tableSection).join('\n')}
</html>
`;
}
