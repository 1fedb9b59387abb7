// A script that runs by itself: four bots race to depth 12. Run it against a server that has an admin token:
//   deepwick run examples/shaft-race.js http://127.0.0.1:2567 TOKEN
import { Bot, callApi, Navigator, rowOf, tileAtColumn, tileUnder } from 'deepwick/bot';

const [url, adminToken] = process.argv.slice(2);
const server = { url, adminToken };
const { world, invite } = await callApi(server, 'admin/create', { name: 'Shaft race' });
const bots = await Promise.all(
  ['Ash', 'Birch', 'Cedar', 'Damson'].map((name) => Bot.join(server, { world, invite, name })),
);
await callApi(server, 'admin/stage', {
  world,
  stagings: bots.map(({ view }) => ({ type: 'give', player: view.me.id, items: { iron_pick: 1 } })),
});

const winner = await new Promise((resolve) => {
  bots.forEach((bot, lane) => {
    const navigator = new Navigator();
    bot.behaviour = (view, { input }) => {
      navigator.steer(view, input, tileAtColumn(lane * 6 - 9, 12));
      if (rowOf(tileUnder(view.me.x, view.me.y)) >= 12) resolve(view.me.name);
    };
  });
});
console.log(`${winner} won. In step with the server: ${await Promise.all(bots.map((bot) => bot.session.audit()))}`);
await Promise.all(bots.map((bot) => bot.leave()));
await callApi(server, 'admin/delete', { world });
