import * as z from 'zod';

// A short command uses each schema once, and compiling one takes longer than that saves. Zod reads
// this setting as a schema is made, so this module must be imported before any that makes one.
z.config({ jitless: true });
