import { readFileSync } from 'node:fs';

// Loaded into each DevLog process of the week, so that the test can move a running server's clock.
const RealDate = Date;
const now = () => RealDate.now() + Number(readFileSync(process.env.CLOCK_OFFSET_FILE, 'utf8'));

globalThis.Date = new Proxy(RealDate, {
  construct: (target, given, subclass) =>
    Reflect.construct(target, given.length > 0 ? given : [now()], subclass),
  get: (target, key) => (key === 'now' ? now : target[key]),
});
