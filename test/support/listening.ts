import { until } from './server.ts';

/** Keeps what a bot is told. `notice` waits for the next one of a type, and takes it from the list. */
export function listenTo(bot) {
  const [links, notices, events] = [[], [], []];
  bot.session.onLink(({ state, why }) => links.push(why ?? state));
  bot.session.onNotice((notice) => notices.push(notice));
  bot.session.onEvent((event) => events.push(event));
  return Object.assign(bot, {
    links,
    notices,
    events,
    chat: () => events.filter(({ type }) => type === 'chat').map(({ text }) => text),
    async notice(type) {
      const found = await until(() => notices.find((notice) => notice.type === type), `the notice ${type}`);
      notices.splice(notices.indexOf(found), 1);
      return found;
    },
  });
}
