// A scenario with stages, counters, checks and limits of its own: each bot makes a torch every two seconds.
//   deepwick loadtest --scenario examples/torches.js

/** @type {import('deepwick/bot').Scenario} */
export default {
  options: { difficulty: 'peaceful' },

  stages: [
    { seconds: 10, players: 16 },
    { seconds: 20, players: 16 },
    { seconds: 5, players: 0 },
  ],

  limits: {
    'counters.torches': { min: 4 },
    'freezeMs.max': 2000,
    refusals: 0,
  },

  stage: ({ players, view }) => {
    const { cost } = view.catalog.recipes.get('torch');
    const items = Object.fromEntries(Object.entries(cost).map(([item, count]) => [item, 100 * count]));
    return players.map((player) => ({ type: 'give', player, items }));
  },

  behaviour(_seed, _crewSize, { count, check, onEvent, onEnd }) {
    let ticks = 0;
    onEvent((event) => {
      if (event.type === 'gained' && event.from === 'craft') count('torches');
    });
    onEnd((view) => check('has a torch', view.me.bag.has('torch')));
    return (_view, { act }) => {
      if (ticks++ % 40 === 0) act({ type: 'craft', recipe: 'torch' });
    };
  },
};
