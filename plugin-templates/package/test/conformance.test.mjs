import { test } from 'node:test';
import { conformanceChecks } from 'devlog-hub/contracts/testing';
import fake from '../dist/fake.js';
import adapter from '../dist/index.js';

for (const { name, run } of conformanceChecks(adapter, fake)) {
  test(name, run);
}
