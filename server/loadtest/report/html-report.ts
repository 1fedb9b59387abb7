import { megabytes, type TimelinePoint } from '../figures/figures.ts';
import { byName } from '../figures/histogram.ts';
import type { RampStep } from '../ramp.ts';
import type { Result } from '../verdict/result.ts';
import { MAX_TOOL_LATE_MS } from '../verdict/trust.ts';
import { asText, type Chart, drawChart } from './chart.ts';
import { trustOf, verdictOf } from './headline.ts';
import { summaryOf, type Table, tablesOf } from './tables.ts';

const STYLE = `
body { font: 15px/1.5 system-ui, sans-serif; max-width: 1000px; margin: 2em auto; padding: 0 1em; color: #222 }
h2 { font-size: 1.15em; margin: 1.8em 0 .5em }
.verdict { padding: .6em 1em; border-left: 5px solid; margin-bottom: 1em; overflow-wrap: anywhere }
.passed { background: #e9f6ec; color: #1c6b33 } .failed { background: #fdecec; color: #a61b1b }
.inconclusive { background: #fff5dd; color: #7a5200 } .unjudged { background: #eef1f4; color: #3d4852 }
.verdict p, .verdict ul { margin: .3em 0 } .verdict b { font-size: 1.15em } .missed td { color: #a61b1b; font-weight: 600 }
.scroll { overflow-x: auto } table { border-collapse: collapse; font-variant-numeric: tabular-nums }
th, td { text-align: left; vertical-align: top; padding: 1px 1.3em 1px 0 } th { font-weight: 500; color: #666; white-space: nowrap }
.scroll table { min-width: 60% } .scroll td { border-top: 1px solid #e5e5e5 } .scroll td:not(:last-child) { white-space: nowrap }
section { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(100%, 380px), 1fr)); gap: 1.2em 2em; align-items: end }
figure { margin: 0 } figcaption b { font-weight: 600; display: block } figcaption span { font-size: 13px; margin-right: 1em }
text { font-size: 11px; fill: #666; text-anchor: middle } .y { text-anchor: end } .grid { stroke: #e5e5e5 }
.s0 { color: #c75f00 } .s1 { color: #2b6cb0 } .s2 { color: #2f855a } .limit { color: #c01c28; stroke: currentColor; stroke-dasharray: 5 4 }
.line { stroke: currentColor; stroke-width: 2; fill: currentColor } .line path { fill: none } .doubtful { fill: #fff }`;

type Plot = Pick<Chart, 'title' | 'lines' | 'limit'>;

const maximumOn = ({ limitResults }: Result, figure: string): number | undefined =>
  limitResults.findLast((limit) => limit.figure === figure)?.max;

const ifServerRead = ({ serverCpuPercent }: Result, ...plots: Plot[]): Plot[] =>
  serverCpuPercent === null ? [] : plots;

function latencyPlots(result: Result, points: Pick<TimelinePoint, 'tickMs' | 'inputAckMs'>[]): Plot[] {
  const plot = (title: string, name: 'tickMs' | 'inputAckMs'): Plot => ({
    title,
    lines: byName(['p99', 'p95', 'p50'] as const, (percentile) => points.map((point) => point[name][percentile])),
    limit: maximumOn(result, `${name}.p99`),
  });
  return [...ifServerRead(result, plot('Tick, ms at most', 'tickMs')), plot('Input acknowledged, ms', 'inputAckMs')];
}

function rampCharts(result: Result, unsorted: RampStep[]): Chart[] {
  const steps = unsorted.toSorted((a, b) => a.players - b.players);
  const axis = {
    across: 'players',
    xs: steps.map(({ players }) => players),
    doubtful: steps.map(({ toolWasBottleneck }) => toolWasBottleneck),
  };
  return latencyPlots(result, steps).map((plot) => ({ ...plot, ...axis }));
}

function timeCharts(result: Result): Chart[] {
  const { timeline } = result;
  const plot = (title: string, line: string, read: (point: TimelinePoint) => number | null, figure = ''): Plot => ({
    title,
    lines: { [line]: timeline.map(read) },
    limit: maximumOn(result, figure),
  });
  const isSteady = timeline.every(({ present }) => present === result.players);
  return [
    ...(isSteady ? [] : [plot('Players', 'in their worlds', ({ present }) => present)]),
    ...latencyPlots(result, timeline),
    plot('Longest freeze, ms', 'of any player', ({ freezeMs }) => freezeMs.max, 'freezeMs.max'),
    plot(
      'Bytes down a second',
      'for each player',
      (point) => point.downBytesPerPlayerSecond,
      'downBytesPerPlayerSecond',
    ),
    ...ifServerRead(
      result,
      plot('Server CPU, % of a core', 'all processes', (point) => point.serverCpuPercent, 'serverCpuPercent'),
      plot('Server memory, MB', 'resident', (point) => megabytes(point.serverRssBytes), 'memoryMb'),
    ),
    { ...plot("The tool's own lateness, ms", 'p99', ({ toolLateMs }) => toolLateMs.p99), limit: MAX_TOOL_LATE_MS },
  ].map((each) => ({ ...each, across: 'seconds', xs: timeline.map(({ second }) => second) }));
}

function verdictSection(result: Result): string {
  const doubts = result.doubts.map((doubt) => `<li>${asText(doubt)}`).join('');
  const notes = result.notes.map((note) => `<p>${asText(note)}</p>`).join('');
  return `<div class="verdict ${result.outcome}"><p><b>${asText(verdictOf(result))}</b></p><p>${trustOf(result)}</p>${doubts && `<ul>${doubts}</ul>`}${notes}</div>`;
}

const chartsSection = (title: string, charts: Chart[]): string =>
  `<h2>${title}</h2><section>${charts.map(drawChart).join('\n')}</section>`;

const namedRows = (rows: [string, string][]): string =>
  `<table>${rows.map(([name, value]) => `<tr><th>${asText(name)}<td>${asText(value)}`).join('\n')}</table>`;

function tableSection({ title, head, rows }: Table): string {
  const row = (tag: string, cells: string[]): string =>
    `<tr${cells.at(-1) === 'MISSED' ? ' class="missed"' : ''}>${cells.map((cell) => `<${tag}>${asText(cell)}`).join('')}`;
  const body = rows.map((cells) => row('td', cells)).join('\n');
  return `<h2>${asText(title)}</h2><div class="scroll"><table>${row('th', head)}${body}</table></div>`;
}

/** The report as one HTML file, with no script and nothing to fetch. */
export function htmlReport(result: Result): string {
  const { startedAt, target, version, flags, steps, players } = result;
  // The last table, which lists the worlds, can have hundreds of rows.
  const tables = tablesOf(result).map(tableSection);
  return `<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width"><title>Deepwick load test</title>
<style>${STYLE}</style>
<h1>Deepwick load test</h1>
${verdictSection(result)}
${namedRows(Object.entries({ Date: startedAt, Target: target, Version: version, Flags: flags }))}
${steps ? chartsSection('Latency against players', rampCharts(result, steps)) : ''}
<h2>With ${players} players</h2>
${namedRows(summaryOf(result))}
${tables.slice(0, -1).join('\n')}
${chartsSection('Over time', timeCharts(result))}
${tables.at(-1)}
</html>
`;
}
