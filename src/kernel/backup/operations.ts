import * as z from 'zod';
import { DevLogError } from '../../platform/errors.js';
import type { Caller, Pipes } from '../caller.js';
import { pathField } from '../fields.js';
import { defineOperation } from '../operation.js';
import { exportedSchema, Exporter } from './exporter.js';
import { importedSchema, Importer } from './importer.js';
import { renderExported, renderImported } from './render-backup.js';

function pipesOf({ pipes }: Caller): Pipes {
  if (pipes === undefined) {
    throw new DevLogError('INVALID_INPUT', 'No file was named.', 'Name one.');
  }
  return pipes;
}

export const exportRecords = defineOperation({
  name: 'export_records',
  toolset: 'setup',
  surfaces: ['cli'],
  effect: 'external',
  summary: "Write every record and the settings as JSON Lines, to a file or the caller's output.",
  input: z.strictObject({ file: pathField.optional(), overwrite: z.boolean().default(false) }),
  output: exportedSchema,
  service: Exporter,
  run: (exporter, { file, overwrite }, caller) =>
    file === undefined
      ? exporter.toStream(pipesOf(caller).output)
      : exporter.toFile(file, overwrite),
  render: renderExported,
});

export const importRecords = defineOperation({
  name: 'import_records',
  toolset: 'setup',
  surfaces: ['cli'],
  effect: 'write',
  summary: "Restore an export, whole or not at all, from a file or the caller's input.",
  input: z.strictObject({ file: pathField.optional(), dryRun: z.boolean().default(false) }),
  output: importedSchema,
  service: Importer,
  run: (importer, { file, dryRun }, caller) =>
    file === undefined
      ? importer.fromText(pipesOf(caller).readInput(), dryRun)
      : importer.fromFile(file, dryRun),
  render: renderImported,
});
