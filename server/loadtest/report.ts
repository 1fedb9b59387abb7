import type { Figures, LoadReport } from './run.ts';

const megabytes = (bytes: number): number => Math.round(bytes / 1e5) / 10;

export function summaryOf(report: LoadReport): [string, string][] {
  const spread = ({ p50, p99 }: Figures['tickMs']): string => `p50 ${p50} ms, p99 ${p99} ms`;
  return [
    [
      'Run',
      `${report.scenario}, ${report.seconds} s, worlds of ${report.perWorld}, ${report.latency} ms added latency`,
    ],
    ['Players joined', `${report.joined} of ${report.players}`],
    ['Errors', [report.errors, ...report.errorMessages].join('; ')],
    ['Desyncs', `${report.desyncs} in ${report.audits} comparisons`],
    ['Tiles dug', String(report.tilesDug)],
    ['Enemies in view', String(report.meanEnemiesInView)],
    ['Tick', spread(report.tickMs)],
    ['Input acknowledged', spread(report.inputAckMs)],
    ['Bytes at a join', String(report.joinBytes)],
    ['Bytes down', `${report.downBytesPerPlayerSecond} a second for each player`],
    ['Server CPU', `${report.serverCpuMicrosPerPlayerSecond} µs a second for each player`],
    ['Server memory', `${megabytes(report.serverRssBytes)} MB`],
    [
      'The tool itself',
      `${report.toolWasBottleneck ? 'was the bottleneck: its bots ran late' : 'kept up'} (${spread(report.toolLateMs)} late)`,
    ],
  ];
}

const CHARTS: [string, ...((figures: Figures) => number)[]][] = [
  ['Tick, ms: p99 and p50', ({ tickMs }) => tickMs.p99, ({ tickMs }) => tickMs.p50],
  ['Input acknowledged, ms: p99 and p50', ({ inputAckMs }) => inputAckMs.p99, ({ inputAckMs }) => inputAckMs.p50],
  ['Server CPU, µs a second for each player', (figures) => figures.serverCpuMicrosPerPlayerSecond],
  ['Bytes down a second for each player', (figures) => figures.downBytesPerPlayerSecond],
  ['Server memory, MB', (figures) => megabytes(figures.serverRssBytes)],
  ["The bots' own lateness, ms: p99", ({ toolLateMs }) => toolLateMs.p99],
];

const asText = (text: string): string => text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);

function chart(timeline: LoadReport['timeline'], [title, ...series]: (typeof CHARTS)[number]): string {
  const top = Number((1.1 * Math.max(1, ...timeline.map(series[0]))).toPrecision(2));
  const end = timeline.at(-1)?.second ?? 1;
  const lines = series.map((read, index) => {
    const points = timeline.map(
      (point) => `${(50 + (point.second / end) * 420).toFixed(1)},${(150 - (read(point) / top) * 140).toFixed(1)}`,
    );
    return `<polyline class="s${index}" points="${points.join(' ')}"/>`;
  });
  const grid = [0, 0.5, 1].map(
    (share) => `<path d="M50 ${150 - share * 140}h420"/><text x="44" y="${154 - share * 140}">${top * share}</text>`,
  );
  return `<figure><figcaption>${asText(title)}</figcaption><svg viewBox="0 0 480 175" role="img">${grid.join('')}${lines.join('')}<text x="470" y="170">${end} s</text></svg></figure>`;
}

/** One file, with no script and nothing to fetch. */
export function htmlReport(report: LoadReport, rows: [string, string][]): string {
  return `<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width"><title>Deepwick load test</title>
<style>
body { font: 15px/1.5 system-ui, sans-serif; max-width: 1000px; margin: 2em auto; padding: 0 1em; color: #222 }
th { text-align: left; padding-right: 2em; font-weight: 500; color: #666 }
section { display: grid; grid-template-columns: repeat(auto-fit, minmax(340px, 1fr)); gap: 1.5em; margin-top: 2em }
figure { margin: 0 } path { stroke: #ddd } text { font-size: 11px; fill: #666; text-anchor: end }
polyline { fill: none; stroke-width: 2 } .s0 { stroke: #d9730d } .s1 { stroke: #2b6cb0 }
</style>
<h1>Deepwick load test</h1>
<table>${rows.map(([name, value]) => `<tr><th>${asText(name)}<td>${asText(value)}`).join('\n')}</table>
<section>${CHARTS.map((each) => chart(report.timeline, each)).join('\n')}</section>
</html>
`;
}
