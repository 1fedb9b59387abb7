const PUSH_PIXELS = 50;

/** Two fingers on a phone's sticks. */
export async function thumbsOn(page) {
  const screen = await page.context().newCDPSession(page);
  const { width, height } = page.viewportSize();
  const touch = (type, touchPoints) => screen.send('Input.dispatchTouchEvent', { type, touchPoints });
  const finger = (id, { x = 0, y = 0 } = {}) => {
    const scale = PUSH_PIXELS / (Math.hypot(x, y) || 1);
    return { id, x: width * (0.25 + 0.5 * id) + x * scale, y: height * 0.62 + y * scale };
  };
  let isDown = false;
  return {
    /** A stick that is not named rests. */
    async push({ walk, dig }) {
      if (!isDown) {
        await touch('touchStart', [finger(0), finger(1)]);
        await page.locator('.gripped').nth(1).waitFor();
      }
      isDown = true;
      await touch('touchMove', [finger(0, walk), finger(1, dig)]);
    },
    async lift() {
      if (isDown) await touch('touchEnd', []);
      isDown = false;
    },
  };
}
