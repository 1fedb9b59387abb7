import type { Ramp } from '../ramp.ts';
import type { Result } from '../verdict/result.ts';

const WHY_MORE: Record<Exclude<Ramp['limitedBy'], 'server'>, string> = {
  tool: 'the tool was the bottleneck, so run it on another machine to learn more',
  players: 'no more were asked for',
  interruption: 'the ramp was interrupted',
  scenario: 'an error in the scenario ended the ramp',
};

const UNFAILED = {
  passed: 'Passed',
  unjudged: 'Not judged: there were no errors or desyncs, but no limit was set',
  inconclusive: 'Inconclusive: nothing failed, but the run is in doubt',
};

export function verdictOf({ outcome, failures, maxPlayers, limitedBy }: Result): string {
  const failed = `Failed: ${failures.join('; ')}`;
  if (limitedBy === undefined) return outcome === 'failed' ? failed : UNFAILED[outcome];
  if (maxPlayers === 0 && limitedBy !== 'tool') return failed;
  const most =
    limitedBy === 'server' ? `${maxPlayers} players` : `At least ${maxPlayers} players: ${WHY_MORE[limitedBy]}`;
  return outcome === 'failed' ? `${most}. ${failed}` : most;
}

/** The sentence on whether to trust a result. The result's `doubts` are listed after it. */
export function trustOf({ doubts }: Result): string {
  return doubts.length > 0
    ? 'Do not trust these figures:'
    : 'The figures can be trusted: the tool kept its schedule, and every bot got in.';
}
