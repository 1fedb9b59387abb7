// A scenario of one's own: each crew starts in a cave, and digs outward from it with enemies at its heels.
//   deepwick loadtest --scenario examples/gallery.js
import { columnOf, Navigator, rowOf, tileAtColumn, tileUnder } from 'deepwick/bot';

const CAVE = tileAtColumn(300, 30);

/** @type {import('deepwick/bot').Scenario} */
export default {
  options: { difficulty: 'normal' },

  stage: ({ players }) => [
    { type: 'cave', tile: CAVE, radius: 2 },
    ...players.flatMap((player) => [
      { type: 'give', player, items: { iron_pick: 1 } },
      { type: 'teleport', player, tile: CAVE },
    ]),
    { type: 'horde', kind: 'mite', count: players.length },
  ],

  behaviour(seed) {
    const navigator = new Navigator();
    const direction = seed % 2 === 0 ? 1 : -1;
    let goal;
    return (view, { input, act }) => {
      if (goal !== undefined && navigator.steer(view, input, goal)) return;
      const here = tileUnder(view.me.x, view.me.y);
      goal = tileAtColumn(columnOf(here) + 12 * direction, rowOf(CAVE) + (view.me.id % 8) * 2);
      if (view.me.id === 1) act({ type: 'ping', tile: here });
    };
  },
};
