// Touches that carry their own times, so that a slow machine cannot turn a swipe into a drag.

/** Plays frames of `[milliseconds, ...fingers]`. Each finger is a point, and all lift at the end. */
export async function touches(page, ...frames) {
  const session = await page.context().newCDPSession(page);
  const began = Date.now() - frames.at(-1)[0];
  const send = (type, time, fingers) =>
    session.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: fingers.map((finger, id) => ({ ...finger, id })),
      timestamp: (began + time) / 1000,
    });
  let down = 0;
  for (const [time, ...fingers] of frames) {
    await send(fingers.length > down ? "touchStart" : "touchMove", time, fingers);
    down = fingers.length;
  }
  await send("touchEnd", frames.at(-1)[0], []);
  await session.detach();
}
