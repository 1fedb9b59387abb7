import { build } from 'esbuild';

/** Plugs a gamepad into a page. Nothing reaches the game but its sticks and buttons. */
export async function plugGamepad(page) {
  const bundled = { entryPoints: ['shared/hex/plane.ts'], bundle: true, write: false, globalName: 'plane' };
  await page.evaluate(`${(await build(bundled)).outputFiles[0].text}; window.plane = plane; 0`);
  await page.evaluate(() => {
    const buttons = Array.from({ length: 17 }, () => ({ pressed: false }));
    window.pad = { mapping: 'standard', axes: [0, 0, 0, 0], buttons };
    navigator.getGamepads = () => [pad];
  });
  return {
    async press(button) {
      for (const pressed of [true, false]) {
        await page.evaluate(`pad.buttons[${button}].pressed = ${pressed}`);
        await page.settle();
      }
    },
    /** From now on, walks up to the `tile` that the first of `wishes` to name one gives for the view, and swings at it. */
    chase: (wishes, arg) => page.evaluate(`(${steer})([${wishes}], ${JSON.stringify(arg)})`),
  };
}

function steer(wishes, arg) {
  clearInterval(window.steering);
  window.steering = setInterval(() => {
    const { view } = deepwick.session;
    const goal = wishes.map((wish) => wish(view, arg)).find(Boolean);
    const { x, y } = goal ? plane.centreOf(goal.tile) : view.me;
    const [dx, dy] = [x - view.me.x, y - view.me.y];
    const far = Math.hypot(dx, dy) || 1;
    const pace = Number(far > (goal?.within ?? 40));
    pad.axes = [(pace * dx) / far, (pace * dy) / far, dx / far, dy / far];
    pad.buttons[7].pressed = Boolean(goal);
  }, 30);
}
