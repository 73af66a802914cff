import { sql } from 'kysely';
import { openStateDatabase } from '../../src/platform/database.js';
import { Environment } from '../../src/platform/environment.js';
import type { World } from './world.js';

/** Runs SQL on a world's state, whichever engine holds it. */
export async function query(world: World, statement: string) {
  const database = await openStateDatabase(new Environment(world.env, world.root, ''));
  try {
    return (await sql.raw(statement).execute(database)).rows;
  } finally {
    await database.destroy();
  }
}
