import fc from 'fast-check';
import { expect, test } from 'vitest';
import { protectedTiles } from '../../../server/step/fill.ts';
import { ritualTerms } from '../../../shared/features/ritual/terms.ts';
import { rowOf, tileAtColumn } from '../../../shared/hex/tile.ts';
import { Use } from '../../../shared/protocol/input.ts';
import { runToEnd } from '../../../shared/sliced-job.ts';
import { balance, plainWorld, randomCave, rockOf, scriptLevel } from '../../support/rules.ts';
import { act, arena, give, inputOf, refusalOf, run, stage, violations } from '../../support/world.ts';

const { offering, voteSeconds } = balance.ritual;

function proposed(players, bias = 1) {
  const hubs = [{ id: 'far', x: 0, y: 20_000, r: 200 }];
  const world = plainWorld({ players, edit: (data) => scriptLevel(data, { hubs }) });
  stage(world, { type: 'tunnels', tiles: 3000 }, { type: 'give', items: offering });
  const [before, terms] = [rockOf(world), ritualTerms(world, bias)];
  act(world, 1, { type: 'proposeRitual', bias });
  return { world, before, terms };
}

const outside = (tiles, { fromRow, toRow }) => tiles.filter((tile) => rowOf(tile) < fromRow || rowOf(tile) > toRow);

test('a ritual takes a majority of those who take part, each of whom votes once', () => {
  const { world, terms } = proposed(4);
  expect(world.status.vote).toMatchObject({ fromRow: terms.fromRow, toRow: terms.toRow });
  act(world, 2, { type: 'vote', yes: true });
  expect(refusalOf(world, 2, { type: 'vote', yes: true })).toBe('not-needed');
  expect(world.terrain.rituals).toBe(0);
  expect(act(world, 3, { type: 'vote', yes: true })).toEqual([{ type: 'ritualHeld' }]);
});

test('it is proposed at camp, with the offering at hand', () => {
  const world = plainWorld();
  expect(refusalOf(world, 1, { type: 'proposeRitual', bias: 0 })).toBe('missing');
  arena(world, 1);
  expect(refusalOf(world, 1, { type: 'proposeRitual', bias: 0 })).toBe('not-at-camp');
});

test.each([
  { choice: 'deep', bias: 1, potency: balance.ritual.deepPotency },
  { choice: 'shallow', bias: -1, potency: 1 },
])('the $choice ritual fills, costs and gives just what its terms say', ({ choice, bias, potency }) => {
  const { world, before, terms } = proposed(1, bias);
  const after = rockOf(world);
  expect(terms).toMatchObject({ cost: offering, potency });
  expect(outside(after, terms)).toEqual(outside(before, terms));
  // One shaft is left through the shallow fill, to the tunnels below it.
  expect(after.length - outside(after, terms).length).toBe(choice === 'deep' ? 0 : terms.toRow + 1);
  const depth = rowOf(Math.max(...before)) + 1;
  expect(Math.min(depth, terms.toRow + 1) - terms.fromRow).toBe(Math.round(depth * balance.ritual.restoredShare));
  expect(Object.fromEntries(world.ledger.spent)).toEqual(offering);
  expect(world.terrain.rituals).toBe(potency);
  expect(violations(world)).toEqual([]);
});

test('in any tunnels it fills nothing outside its rows, and strands nothing that is protected', () => {
  fc.assert(
    fc.property(fc.nat(), fc.constantFrom(-1, 1), (seed, bias) => {
      const world = randomCave(seed, 2);
      give(world, undefined, offering);
      const [before, terms, spared] = [rockOf(world), ritualTerms(world, bias), runToEnd(protectedTiles(world))];
      act(world, 2, { type: 'proposeRitual', bias });
      expect(act(world, 1, { type: 'vote', yes: true })).toContainEqual({ type: 'ritualHeld' });
      expect(outside(rockOf(world), terms)).toEqual(outside(before, terms));
      expect(runToEnd(protectedTiles(world))).toEqual(spared);
      expect(violations(world)).toEqual([]);
    }),
    { numRuns: 25 },
  );
});

test('digging deeper during the vote does not move the rows that it fills', () => {
  const { world, before, terms } = proposed(2, -1);
  stage(world, { type: 'cave', tile: tileAtColumn(0, 200), radius: 0 });
  act(world, 2, { type: 'vote', yes: true });
  expect(outside(before, terms).filter((tile) => !world.terrain.isOpen(tile))).toEqual([]);
});

test.each([
  { fate: 'is voted down', why: 'outvoted', end: (world) => act(world, 2, { type: 'vote', yes: false }) },
  {
    fate: 'gets no majority in time',
    why: 'timed-out',
    end: (world) => run(world, () => [inputOf(2, { use: Use.swing })], 20 * (voteSeconds + 1)),
  },
  {
    fate: 'has lost its offering',
    why: 'no-offering',
    end(world) {
      act(world, 2, { type: 'take', item: Object.keys(offering)[0], count: 1 });
      return act(world, 2, { type: 'vote', yes: true });
    },
  },
])('a ritual that $fate changes nothing and costs nothing', ({ why, end }) => {
  const { world, before } = proposed(2);
  expect(end(world)).toEqual([{ type: 'ritualDeclined', why }]);
  expect(rockOf(world)).toEqual(before);
  expect(world.ledger.spent.size).toBe(0);
  expect(world.status.vote).toBeNull();
});
